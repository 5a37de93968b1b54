"""Join cells, and what they use of the package, into one file for the standard library alone."""


class NotPortable(Exception):
    """The code cannot go into such a file. The message says why, to the reader."""
