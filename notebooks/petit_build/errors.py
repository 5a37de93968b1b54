"""The one error that the command shows without a traceback."""


class BuildError(Exception):
    """A problem that the person building can mend. The message says how."""
