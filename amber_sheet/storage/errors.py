class FileError(Exception):
    """Reports that a file cannot be read or written.

    The message names the cause, and the place in the file.
    """


class OutOfReach(FileError):
    """Reports that the system refused to read or write a file. A later try may succeed."""


class Missing(OutOfReach):
    """Reports that there is no such file or folder."""
