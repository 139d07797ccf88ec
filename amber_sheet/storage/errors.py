class FileError(Exception):
    """A file that cannot be read or written. The message names the cause, and the place in the file."""


class OutOfReach(FileError):
    """The system would not give or take the file. It may do so in a moment."""


class Missing(OutOfReach):
    """There is no such file."""
