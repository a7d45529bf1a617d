"""For each programming language, its lexer in Pygments and what that does not tell us."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pygments.token import Name, Punctuation, String, _TokenType


class Span(NamedTuple):
    """A string or comment that may run over lines, and that Pygments sees only with its end.

    `opening` is a pattern. `closing` is plain text, with `\\1` for the opening's group.
    """

    opening: str
    closing: str


@dataclass(frozen=True, eq=False)
class Syntax:
    lexer: str
    # The delimiters of a comment, and the margin of its further lines.
    marks: str
    spans: tuple[Span, ...] = ()
    # Outside strings and comments, a line with none of these characters need not be lexed.
    signs: str = ""
    has_docstrings: bool = False
    # Its lexer counts braces, so that typing one would change the state of every later line.
    forgets_nesting: bool = False
    # By the lexer's state, rules to try before its own, where those would lose track of a string.
    corrections: dict[str, list[tuple[str, _TokenType]]] = field(default_factory=dict)


_BLOCK_MARKS = r"^\s*(?:/\*+(?!/)[!<]?|\*+(?!\S))|\*+/$"
_SLASHES = rf"^\s*//+[!<]?|{_BLOCK_MARKS}"
_HASH = r"^\s*#+(?!!)"

_BLOCK_COMMENT = Span(r"/\*", "*/")
_HEREDOC = Span(r"<<[-~]? *['\"`\\]?([^\W\d]\w*)['\"`]?", r"\1")
_RAW_STRING = Span(r'R"([^\\()\s]{,16})\(', r')\1"')

SYNTAXES = {
    syntax.lexer: syntax
    for syntax in (
        Syntax(
            "bash",
            _HASH,
            (Span(r"\$?'", "'"), _HEREDOC),
            "#'\"`<$",
            # <<"END" opens a here-document too, and only a line of its own closes one.
            corrections={"basic": [(r"(?s)<<-? *(['\"]?)\\?([^\W\d]\w*)\1.*?\n\t*\2$", String)]},
        ),
        Syntax("c", _SLASHES, (_BLOCK_COMMENT,), "/", forgets_nesting=True),
        Syntax("cpp", _SLASHES, (_BLOCK_COMMENT, _RAW_STRING), '/"', forgets_nesting=True),
        Syntax(
            "csharp",
            _SLASHES,
            (_BLOCK_COMMENT, Span(r'\$?@\$?"', '"'), Span(r'\$*("{3,})', r"\1")),
            '/"',
        ),
        Syntax("go", _SLASHES, (_BLOCK_COMMENT, Span("`", "`")), "/`"),
        Syntax("java", _SLASHES, (_BLOCK_COMMENT,), '/"'),
        Syntax("javascript", _SLASHES, (_BLOCK_COMMENT,), "/`"),
        Syntax(
            "lua",
            r"^\s*--(?:\[=*\[|-*)|(?:--)?\]=*\]$",
            (Span(r"(?:--)?\[(=*)\[", r"]\1]"),),
            "-[\\",
            # In f([[ a long string begins, and in `a < b or ">"` no attribute does.
            corrections={"base": [(r"[(){},;]", Punctuation), (r"\w+(?=\s*<)", Name)]},
        ),
        Syntax(
            "python",
            r"^\s*#+:?",
            (Span("(\"\"\"|''')", r"\1"),),
            "#'\"",
            has_docstrings=True,
        ),
        Syntax(
            "ruby",
            rf"{_HASH}|^=(?:begin|end)\b",
            (Span("^=begin", "=end"), _HEREDOC, Span("^__END__", "")),
        ),
        Syntax("rust", _SLASHES, (Span(r'\bb?r(#*)"', r'"\1'),), '/"#'),
        Syntax("sql", rf"^\s*--+|{_BLOCK_MARKS}", (Span("'", "'"),), "-/'"),
        Syntax("toml", _HASH),
        Syntax("typescript", _SLASHES, (_BLOCK_COMMENT,), "/`"),
        Syntax("yaml", _HASH),
    )
}
