"""LaTeX. A braced argument is prose unless its command is known to take something else."""

import re
import unicodedata

from wordahead.text.formats.boundaries import CODE_BLOCK, NEW_CELL, NEW_ITEM, NEW_PARAGRAPH
from wordahead.text.formats.common import (
    BLANK_LINE,
    DOLLAR_MATHS,
    LETTER,
    LINE_END,
    PEM,
    SPACED_OPAQUE,
    bracketed,
)
from wordahead.text.formats.reader import Block, Reader, Rule
from wordahead.text.marks import CURSOR, OPAQUE

_NAME_END = rf"(?!{LETTER})\*?"
_GROUP = bracketed("{", "}")
_OPTION = r"\[[^\[\]\r]*+\]?"
_ARGUMENTS = rf"(?:{_GROUP}|{_OPTION})*"
_FONTS = "em|it|bf|sc|sf|rm|tt|[a-z]+(?:shape|series|family|size)|small|tiny|[Ll]arge|LARGE|[Hh]uge"
_FONT_GROUP = rf"\{{\\(?:{_FONTS}){_NAME_END}"
_FIRST_ARGUMENT = rf"(?:{_OPTION})*(?: ?{_GROUP})?"

_MATHS_ENVIRONMENTS = (
    "equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|dmath|IEEEeqnarray"
)
_CODE_ENVIRONMENTS = (
    "[BL]?[Vv]erbatim[a-z]*|Highlighting|python|lstlisting|minted|alltt|comment|filecontents|[a-z]*code|algorithmic"
    "|tikzpicture|tikzcd|pgfpicture|picture|pspicture|asy|axis|thebibliography"
)

# Commands that stand for a word or more, though their arguments are not prose.
_REFERENCES = (
    "[A-Za-z]*ref(?:range)?|[Cc]ite(?:t|author|year|title)|[Tt]extcite|[Gg]ls[a-z]*|acr?[spfl]?"
    "|acr(?:short|long|full)|texttt|code|file|ensuremath|Sexpr"
    "|(?:SI|qty|num)(?:range|list|product)?|si|unit|ang|c[eh]"
)
# Commands none of whose arguments are prose.
_SETTINGS = (
    "[A-Za-z]*[Cc]ite[a-z]*|label|index|[hv]space|[hv]?phantom|rule|include[a-z]*|input[a-z]*"
    "|subfile|import|lst[a-z]+|bib[a-z]+|add(?:bibresource|to[a-z]+|contentsline)|use[a-z]+"
    "|RequirePackage|(?:re)?new(?!thought|page|line)[a-z]+|provide[a-z]+|Declare[A-Za-z]+|[A-Za-z]+DocumentCommand"
    "|set[a-z]+|define[a-z]+|[a-z]+set(?:up)?|[a-z]*style|[a-z]*counter|(?:row|cell|page)?color"
    "|geometry|graphicspath|pagenumbering|fontsize|selectlanguage|cline|cmidrule|email"
)
# Commands with one, and with two, arguments before their prose.
_AFTER_ONE = "textcolor|colorbox|foreignlanguage|hyper(?:link|target)|(?:par|raise|scale|rotate)box"
_AFTER_TWO = "multicolumn|multirow|resizebox|fcolorbox"
_HEADINGS = "part|chapter|(?:sub)*(?:section|paragraph|title)|frametitle|caption|author|date"

_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_SPELLED = {
    **{"ss": "ß", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "aa": "å", "AA": "Å"},
    **{"o": "ø", "O": "Ø", "l": "ł", "L": "Ł"},
}
_SYMBOLS = {
    **{"dots": "…", "ldots": "…", "textendash": "–", "textemdash": "—"},
    **{"LaTeX": "LaTeX", "TeX": "TeX", "quad": " ", "qquad": " ", "newline": " "},
}


def _accented(command: re.Match[str]) -> str:
    letter = command["braced"] or command["bare"]
    return unicodedata.normalize("NFC", letter + _ACCENTS[command["accent"]])


def _unknown(command: re.Match[str]) -> str:
    """With an argument it styles that text; without, it probably prints a word of its own."""
    return "" if command[1] else OPAQUE


_BLOCKS = (
    PEM,
    Block(r"\\\\\*?(?:\[[^\[\]\n]*+\])?", leaves=" "),
    Block(r"\\%", leaves="%"),
    Block(r"\\\$", leaves="$"),
    Block("%", LINE_END, " "),
    Block(
        r"\\(?:verb\*?|lstinline(?:\[[^\[\]\n]*+\])?|mint(?:inline)?\{\w*\})([^\w\s{])",
        r"\1|\n",
        OPAQUE,
    ),
    Block(r"\\(?:url|nolinkurl|path|lstinline|mintinline\{\w*\})\{", r"\}|\n", OPAQUE),
    Block(r"\\href\{", r"\}|\n", ""),
    Block(r"\\documentclass", r"(?=\\(?:begin\{(?:document|abstract)\}|title\b))"),
    Block(rf"\\begin ?\{{((?:{_MATHS_ENVIRONMENTS})\*?)\}}", r"\\end ?\{\1\}", SPACED_OPAQUE),
    Block(rf"\\begin ?\{{((?:{_CODE_ENVIRONMENTS})\*?)\}}", r"\\end ?\{\1\}", CODE_BLOCK),
    Block(r"\\iffalse\b", r"\\(?:fi|else)\b", " "),
    Block(r"\n<<.*>>=", r"\n@"),  # an R chunk in Sweave or knitr
    # TeX allows no blank line in maths, so one ends what was left open.
    Block(r"\\\[", rf"\\\]|{BLANK_LINE}", SPACED_OPAQUE),
    Block(r"\$\$", rf"\$\$|{BLANK_LINE}", SPACED_OPAQUE),
    Block(r"\\\(", rf"\\\)|{BLANK_LINE}", OPAQUE),
    DOLLAR_MATHS,
)

_INLINE = (
    Rule("\\", rf"\\[egx]?def *\\[A-Za-z@]++[#\d]*+{_ARGUMENTS}"),
    Rule("\\", rf"\\hyperref{_OPTION}"),
    Rule("\\", rf"\\(?:{_REFERENCES}){_NAME_END}{_FIRST_ARGUMENT}{_ARGUMENTS}", OPAQUE),
    Rule("\\", rf"\\(?:{_SETTINGS}){_NAME_END}(?:\\[A-Za-z@]+)?{_FIRST_ARGUMENT}{_ARGUMENTS}"),
    Rule("\\", rf"\\begin\{{(?:frame|block)\}}(?:{_OPTION})?", NEW_PARAGRAPH),
    # A group that opens with a font, as in "\begin{center}{\Large Title}", is no argument.
    Rule(
        "\\",
        rf"\\(?:begin ?{_GROUP}(?:(?!{_FONT_GROUP}){_ARGUMENTS})?|end ?{_GROUP})",
        NEW_PARAGRAPH,
    ),
    Rule("\\", rf"\\(?:{_AFTER_ONE}){_NAME_END}{_FIRST_ARGUMENT}"),
    Rule("\\", rf"\\(?:{_AFTER_TWO}){_NAME_END}{_FIRST_ARGUMENT}{_FIRST_ARGUMENT}"),
    Rule(
        "\\",
        rf"\\(?:{_HEADINGS}){_NAME_END}(?:{_OPTION})?({_GROUP})?",
        rf"{NEW_PARAGRAPH}\1{NEW_PARAGRAPH}",
    ),
    Rule("\\", rf"\\(?:footnote|marginpar|thanks)(?:{_OPTION})?({_GROUP})", r" (\1)"),
    Rule(
        "\\",
        rf"\\item{_NAME_END}(?:<[^<>\r]*+>)?(?:\[([^\[\]\r]*+)\]?)?",
        rf"{NEW_ITEM}\1{NEW_PARAGRAPH}",
    ),
    Rule("\\", rf"\\par{_NAME_END}", NEW_PARAGRAPH),
    Rule(
        "\\",
        r"\\(?P<accent>[`'^~=.\"]|[urHvck](?=[{ ])) ?"
        rf"(?:\{{\\?(?P<braced>{LETTER})\}}|\\?(?P<bare>{LETTER}))",
        _accented,
    ),
    Rule("\\", rf"\\({'|'.join(_SPELLED)}){_NAME_END} ?", lambda command: _SPELLED[command[1]]),
    Rule("\\", rf"\\({'|'.join(_SYMBOLS)}){_NAME_END}", lambda command: _SYMBOLS[command[1]]),
    # Declarations and rules print no word.
    Rule(
        "\\",
        rf"\\(?:{_FONTS}|[a-z]+(?:skip|rule|line|page|break)"
        rf"|centering|(?:no)?indent|protect|maketitle){_NAME_END}",
    ),
    Rule("\\", rf"\\{LETTER}[A-Za-z@{CURSOR}]*+\*?(?:{_OPTION})*(\{{(?!\}}))?", _unknown),
    Rule("&", r"&(?<!\\&)", NEW_CELL),
    Rule("}", r"\}\{", " "),
    Rule("{", r"\{(?<!\\\{)"),
    Rule("}", r"\}(?<!\\\})"),
    Rule("\\", r"\\[-/@!]"),
    Rule("\\", r"\\[,;:\s](?<!\r)", " "),
    Rule("\\", r"\\"),
    Rule("~", "~", " "),
    Rule("`", "``", "“"),
    Rule("`", "`", "‘"),
    Rule("'", "''", "”"),
    Rule("-", "---", "—"),
    Rule("-", "--", "–"),
)

LATEX = Reader(blocks=_BLOCKS, inline=_INLINE)
