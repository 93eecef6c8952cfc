"""A check returns its figures if it passes, and otherwise raises one of these."""


class Failed(Exception):
    pass


class Skipped(Exception):
    """The host lacks what the check needs."""
