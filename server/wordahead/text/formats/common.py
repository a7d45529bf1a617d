"""Patterns and rules that several formats share."""

from wordahead.text.formats.boundaries import CODE_BLOCK, NEW_CELL, NEW_ITEM, NEW_PARAGRAPH
from wordahead.text.formats.reader import Block, Rule
from wordahead.text.marks import CURSOR, OPAQUE

# Closings of blocks.
LINE_END = r"\n"
BLANK_LINE = r"\n(?=\n)"
DEDENT = r"\n(?!\1 )(?=.)"  # a line indented no further than the opening's group
NEVER = r"\r"

# Where an inline span stops if its closing has not been typed yet.
PARAGRAPH_END = r"(?=\r)|\Z"

# The first character of a name in markup. The cursor's mark may be all that there is of the name.
LETTER = f"[A-Za-z{CURSOR}]"

BULLET = r"(?:[-+*•]|\d{1,3}[.)])"
CHECKBOX = r"(?:\[[ xX-]\] )?"
SPACED_OPAQUE = f" {OPAQUE} "

QUOTE_MARKS = Rule(">", r"\n {0,3}>(?: {0,3}>)* ?", "\n")
LIST_ITEM = Block(rf"\n *+{BULLET}(?: +|$){CHECKBOX}", leaves=NEW_ITEM)
RULED_LINE = Block(r"\n *+(?![-+*] *+$)[-=_*~+|:#^][-=_*~+|:#^ ]++$")
FENCE = Block(rf"\n *+(?:{BULLET} +)?(`{{3,40}}(?!.*`)|~{{3,40}})", r"\n *\1+ *$", CODE_BLOCK)
# A key that was pasted without its last line ends where words begin.
PEM = Block(
    r"\n *+-----BEGIN (?!PGP SIGNED)[A-Z0-9 ]+-----",
    r"-----END [A-Z0-9 ]*-*|\n(?= *+[^\s:-]++ +\S)",
    f" {OPAQUE}{NEW_PARAGRAPH}",
)
# Where a dollar always opens maths, a lone one before a number and a word is still a price.
DOLLAR_MATHS = Block(r"\$(?!\d[\d.,]*+ [^\W\d][^$\n]*+$)", rf"\$(?<!\\\$)|{BLANK_LINE}", OPAQUE)

CODE_SPAN = Rule("`", rf"`(?<![\\`]`)(`*+)[^\r]*?(?:(?<!`)`\1(?!`)|{PARAGRAPH_END})", OPAQUE)
TABLE_CELLS = Rule("|", r"\|(?<!\\\|)", NEW_CELL)
SQUARE_BRACKETS = (
    Rule("[", r"\[(?<!\\\[)"),
    Rule("]", r"\](?<!\\\])"),
)
ESCAPES = Rule("\\", r"\\([!-/:-@\[-`{-~\n])", r"\1")

MATHS = (
    Rule("$", rf"\$\$(?<![\\$]\$\$)(?!\$)[^\r]*?(?:\$\$|{PARAGRAPH_END})", OPAQUE),
    # Pandoc's rule, which spares "$4 or $5". Unclosed, it must look like neither price nor $PATH.
    Rule(
        "$",
        r"\$(?<![\\\w]\$)(?:[^\s$][^$\r]*+(?<![\s\\])\$(?!\d)"
        r"|(?![A-Z]{2})(?:[^\W\d]|\\|\d+[\\^_])[^$\n\r]*+(?!\$))",
        OPAQUE,
    ),
    Rule("\\", rf"\\\([^\r]*?(?:\\\)|{PARAGRAPH_END})", OPAQUE),
    Rule("\\", rf"\\\[(?=\s)[^\r]*?(?:\\\]|{PARAGRAPH_END})", OPAQUE),
    Rule("\\", rf"\\begin\{{[^\r]*?(?:\\end\{{[\w*]*\}}|{PARAGRAPH_END})", OPAQUE),
)


def heading(marker: str) -> Block:
    """A line of prose that starts with `marker` and is a paragraph by itself."""
    return Block(rf"\n{marker}", LINE_END, is_prose=True)


def hidden_line(start: str) -> Block:
    return Block(rf"\n{start}", LINE_END)


def emphasis(mark: str) -> Rule:
    """Takes `mark` off the edges of words, paired or not, but leaves it in `a*b` and `2 * 3`."""
    run = rf"\{mark}*+"
    opens = rf"(?<![^\s(\[{{\"'“„‘«—–*_~-].){run}(?=[^\s.,/])"
    closes = rf"(?<![\s\\/{mark}].){run}(?![^\s)\]}}\"'”“’»—–*_~.,;:!?-]|\.\w)"
    return Rule(mark, rf"\{mark}(?<!\{mark}.)(?:{opens}|{closes})")


def bracketed(opening: str, closing: str, depth: int = 4) -> str:
    """A pattern for nested brackets that cannot fail: unclosed, they run to the paragraph's end."""
    inner = f"|{bracketed(opening, closing, depth - 1)}" if depth > 1 else ""
    return rf"\{opening}(?:[^\{opening}\{closing}\r]++{inner})*\{closing}?"
