"""The error that users are meant to read."""


class WordaheadError(Exception):
    """Bad input. The message names the cause and is shown as it is, with no traceback."""
