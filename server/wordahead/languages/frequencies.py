"""How common a word is in each language, which tells languages apart sooner than lists do.

A line of frequencies.txt is a word and its grades, as in "para es9 pt9 tr7". Where it is commonest
it has the top grade. The recipe writes the file, sorted, so it is searched without being parsed.
"""

from bisect import bisect_left
from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_name("frequencies.txt")
TOP_GRADE = 9


@cache
def _table() -> bytes:
    return TABLE.read_bytes()


def _line_around(offset: int) -> bytes:
    table = _table()
    return table[table.rfind(b"\n", 0, offset) + 1 : table.find(b"\n", offset)]


def grades(word: str) -> dict[str, int]:
    """Of a folded word, by language code. Empty unless some language uses it often."""
    key = f"{word.casefold()} ".encode(errors="replace")
    line = _line_around(bisect_left(range(len(_table())), key, key=_line_around))
    entries = line.decode().split()[1:] if line.startswith(key) else []
    return {entry[:-1]: int(entry[-1]) for entry in entries}
