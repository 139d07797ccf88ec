class FileError(Exception):
    """A file that cannot be read or written. The message names the cause, and the place in the file."""
