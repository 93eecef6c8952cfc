"""A folder that loses what was not synced, by the record that tests/file_systems/power_cut.cpp keeps."""

import os
import shutil

from support.programs import preloading


class Disk:
    """Jobs that run with `env` write below `root`."""

    def __init__(self, folder):
        self.root, self._record = folder / "disk", folder / "record"
        self.env = {**preloading("power_cut"), "POWER_CUT_DISK": str(self._record)}
        self._lay_out({})

    def cut_power(self, keep_names):
        """With `keep_names`, a journal has saved every new name, though not the bytes of its file."""
        synced = self._as_named(self.root) if keep_names else self._as_synced(self.root.stat().st_ino)
        shutil.rmtree(self.root)
        shutil.rmtree(self._record)
        self._lay_out(synced)

    def _synced_bytes(self, number):
        record = self._record / str(number)
        return record.read_bytes() if record.exists() else b""

    def _as_synced(self, number):
        entries = [line.split(" ", 2) for line in self._synced_bytes(number).decode().splitlines()]
        return {
            name: self._as_synced(child) if kind == "folder" else self._synced_bytes(child)
            for kind, child, name in entries
        }

    def _as_named(self, folder):
        return {
            path.name: self._as_named(path) if path.is_dir() else self._synced_bytes(path.stat().st_ino)
            for path in folder.iterdir()
        }

    def _lay_out(self, tree, folder=None):
        """Writes a tree of names and bytes, all of it as synced."""
        folder = folder or self.root
        folder.mkdir()
        self._record.mkdir(exist_ok=True)
        listing = ""
        for name, content in tree.items():
            path = folder / name
            if isinstance(content, dict):
                self._lay_out(content, path)
            else:
                path.write_bytes(content)
                (self._record / str(path.stat().st_ino)).write_bytes(content)
                os.link(path, self._record / f"pin-{path.stat().st_ino}")
            listing += f"{'folder' if path.is_dir() else 'file'} {path.stat().st_ino} {name}\n"
        (self._record / str(folder.stat().st_ino)).write_text(listing)
