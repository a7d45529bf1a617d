"""The syntax of git's config files.

dulwich's reader refuses some files that git accepts, and loses the order of their settings.
"""

import re
from collections.abc import Iterator

_ITEM = re.compile(
    r"""
    \s+ | [#;].*
    | \[ (?P<section>[\w.-]+) (?: [ \t]+ " (?P<subsection>(?:\\.|[^"\\\n])*+) " )? \]
    | (?P<name>[\w-]+) [ \t]*
      (?: = (?P<value>(?: \\(?s:.) | " (?:\\(?s:.)|[^"\\\n])*+ " | [^"\\\n#;] )*+) )?
    """,
    re.VERBOSE,
)
_ESCAPES = {"n": "\n", "t": "\t", "b": "\b"}


def parse_config(text: str) -> Iterator[tuple[str, str]]:
    """Each key and value in order, as `git config --list` has them. Raises ValueError."""
    text = text.replace("\r\n", "\n") + "\n"
    section, position = "", 0
    while position < len(text):
        if not (item := _ITEM.match(text, position)):
            line = text.count("\n", 0, position) + 1
            raise ValueError(f"line {line} is not valid in a git config")
        position = item.end()
        if item["section"]:
            section = f"{item['section'].lower()}."
            if item["subsection"] is not None:
                section += re.sub(r"\\(.)", r"\1", item["subsection"]) + "."
        elif item["name"]:
            value = "true" if item["value"] is None else _unquote(item["value"])
            yield section + item["name"].lower(), value


def _unquote(value: str) -> str:
    one_line = re.sub(r"(\\.)|\\\n", r"\1", value).strip()
    return re.sub(r'\\(.)|"', lambda found: _ESCAPES.get(found[1], found[1] or ""), one_line)
