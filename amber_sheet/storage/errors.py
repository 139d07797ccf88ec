class FileError(Exception):
    """A file cannot be read or written. The message names the cause, and the place in the file."""


class OutOfReach(FileError):
    """The system refused to read or write a file. A later try may succeed."""


class Missing(OutOfReach):
    """There is no such file or folder."""
