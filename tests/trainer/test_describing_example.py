"""The worked example of docs/describing.md and docs/serving.md, as it is written, with T5-small."""

import json
import re
import shlex
import shutil
import sys
import textwrap

import pytest
from support.programs import ROOT, run
from support.server import Server


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_from_turtle_to_a_served_text(tmp_path):
    def page(name):
        return (ROOT / name).read_text().replace("runs/lighthouses", str(tmp_path))

    def commands(text, start):
        return [shlex.split(line) for line in re.findall(rf"^    ({start} .+)", text, re.MULTILINE)]

    train, *describing = commands(page("docs/describing.md").split("## Choosing")[0], "kgtrain")
    run(*train, f"output={tmp_path}", timeout=900)
    paragraph, *_ = (run(*command).stdout for command in describing)
    assert all(value in paragraph for value in ("Farrow Ness Light", "Åsgrund", "22", "1867"))
    assert describing[0] in [command[2:] for command in commands(page("README.md"), "./run exec")]

    serving = page("docs/serving.md")
    export, serve = commands(serving, "kgtrain")
    run(*export)
    shutil.rmtree(tmp_path / "planner")
    with Server(serve[2]) as server:
        serving = serving.replace("http://127.0.0.1:8000", server.url)
        direct = {"no_proxy": "127.0.0.1"}
        [line] = json.loads(run(*commands(serving, "curl")[0], env=direct).stdout)["outputs"]
        script = textwrap.dedent(re.search(r"```python\n(.*?)```", serving, re.DOTALL)[1])
        printed = run(sys.executable, "-c", script, env=direct).stdout
    assert printed == line["candidates"][0]["text"] + "\n"
    assert "Kettle Reef Light" in printed and "1895" in printed
