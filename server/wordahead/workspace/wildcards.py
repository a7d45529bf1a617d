"""Git's wildcards, as regular expressions that take little time however many `*` they hold."""

import re
from functools import lru_cache

from dulwich.wildmatch import MalformedPattern, translate_bracket_expression

_STAR = rb"[^/]"
_DOUBLE_STAR = rb"(?:[^/]*/)"


def matches(pattern: bytes, path: bytes, ignore_case: bool = False) -> bool:
    """Whether `pattern` matches the whole of `path`. As in git, a malformed one matches nothing."""
    regex = _compile(pattern, ignore_case)
    return bool(regex and regex.fullmatch(path + b"/"))


def escape(text: str) -> str:
    return re.sub(r"[\\*?\[]", r"\\\g<0>", text)


@lru_cache(maxsize=4096)
def _compile(pattern: bytes, ignore_case: bool) -> re.Pattern[bytes] | None:
    try:
        names = _split(pattern)
    except MalformedPattern:
        return None
    if _is_double_star(names[-1]):
        names.append([b"", b""])  # "a/**" is what lies inside a, so one more name must follow.
    between_double_stars = [b""]
    for name in names:
        if _is_double_star(name):
            between_double_stars.append(b"")
        else:
            between_double_stars[-1] += _join(name, _STAR) + b"/"
    return re.compile(_join(between_double_stars, _DOUBLE_STAR), re.I if ignore_case else 0)


def _split(pattern: bytes) -> list[list[bytes]]:
    """For each name between slashes, the regular expressions for the parts between its stars."""
    names, index = [[b""]], 0
    while index < len(pattern):
        byte, index = pattern[index : index + 1], index + 1
        if escaped := byte == b"\\":
            byte, index = pattern[index : index + 1], index + 1
        if not byte:
            raise MalformedPattern(pattern)
        if byte == b"/":
            names.append([b""])
        elif escaped or byte not in b"*?[":
            names[-1][-1] += re.escape(byte)
        elif byte == b"*":
            names[-1].append(b"")
        elif byte == b"?":
            names[-1][-1] += _STAR
        else:
            index, choice = translate_bracket_expression(pattern, index)
            names[-1][-1] += choice
    return names


def _is_double_star(parts: list[bytes]) -> bool:
    return len(parts) > 2 and not any(parts)


def _join(parts: list[bytes], gap: bytes) -> bytes:
    """The parts in order, with any number of `gap` between them.

    A middle part loses nothing by taking the first place that fits, so an atomic group keeps it
    there. Trying every place would take time to the power of the number of parts.
    """
    if len(parts) == 1:
        return parts[0]
    first, *middle, last = parts
    return first + b"".join(b"(?>%b*?%b)" % (gap, part) for part in middle) + gap + b"*" + last
