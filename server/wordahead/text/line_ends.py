"""The three line ends that editors and LSP know. `str.splitlines` knows more, such as U+2028."""


def with_newlines(text: str) -> str:
    """With "\\n" at the end of every line."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def split_lines(text: str) -> list[str]:
    """The last is what follows the last line end, and may be empty."""
    return with_newlines(text).split("\n")
