"""How background work is told to stop."""


class Interrupted(Exception):
    """The job was cancelled, or another worker took this one for dead and is doing the same work."""
