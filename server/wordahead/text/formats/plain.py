"""Plain text, and its two dialects: commit messages and mail."""

from wordahead.text.formats.boundaries import CODE_BLOCK
from wordahead.text.formats.common import (
    CODE_SPAN,
    FENCE,
    LINE_END,
    LIST_ITEM,
    NEVER,
    PEM,
    QUOTE_MARKS,
    RULED_LINE,
    emphasis,
    heading,
    hidden_line,
)
from wordahead.text.formats.containers import ContainerReader
from wordahead.text.formats.reader import FIRST_LINE, Block, Reader, Rule
from wordahead.text.marks import OPAQUE

# Any character may be meant literally here, so only what is unmistakable counts as markup.
_LINE_BLOCKS = (PEM, RULED_LINE, LIST_ITEM, heading("#{1,6} "))
_BLOCKS = (Block(r"\n *+(```)[\w+#-]* *$", FENCE.closing, CODE_BLOCK), *_LINE_BLOCKS)
_CLOSED_CODE = Rule("`", r"`(?<![\w`]`)(`{0,2})[^\s`][^`\r]*+(?<!\s)`\1(?![\w`])", OPAQUE)
_EMPHASIS = (emphasis("*"), emphasis("_"))

PLAIN = Reader(
    lines=[QUOTE_MARKS], blocks=_BLOCKS, inline=[_CLOSED_CODE, *_EMPHASIS], letters_are_safe=True
)

# A corpus with a paragraph on each line. Its lines have many writers, so none may open a fence.
ENTRIES = Reader(lines=[QUOTE_MARKS], blocks=_LINE_BLOCKS, inline=[], joins_lines=False)

# Entries with a blank line after each. Like code, it keeps "password" from labelling the next one.
WORD_LIST = Reader(
    lines=[QUOTE_MARKS],
    blocks=_BLOCKS,
    inline=[_CLOSED_CODE, *_EMPHASIS, Rule("\r", r"\r\n", CODE_BLOCK)],
)

COMMIT = ContainerReader(
    blocks=[
        Block(r"\n(?:\S -{8,} (?:>8|8<) -{8}|diff --git |JJ: ignore-rest)", NEVER),
        Block(r"\n(?:#|JJ:|HG:)", LINE_END, " "),
        # A trailer, which a subject such as "add-on: Fix" is not.
        hidden_line(r"(?<!\r\n)(?i:[a-z]+(?:-[a-z]+)*-(?:by|id|to|on)|cc):"),
        FENCE,
        PEM,
        RULED_LINE,
    ],
    inline=[CODE_SPAN, *_EMPHASIS],
)

_HEADER = (
    r"(?:From|To|C[Cc]|B[Cc]{2}|Fcc|Date|Sent|Sender|References|Received|Attach|Newsgroups"
    r"|Organization|(?:X|Content|List|Message|M[Ii][Mm][Ee]|Reply|In|Return|User|Delivered|DKIM"
    r"|ARC|Authentication|Received|Thread|Mail|Accept)-[\w-]+):"
)

# In a message's source, "importan=" and "t" on the next line are not two words.
_SOFT_LINE_BREAK = Rule("=\n", r"=(?<=\w=)\n", "=")

MAIL = Reader(
    lines=[QUOTE_MARKS],
    blocks=[
        Block(rf"\n{_HEADER}", r"\n(?=[^ ])"),
        Block(rf"{FIRST_LINE}From \S+@", LINE_END),
        heading(r"Subject:(?: *(?i:re|fwd?|aw|wg):)*"),
        Block(r"\n(?:On|Am) .{,200}(?: wrote| schrieb .{,100}):$"),
        Block(r"\n--(?:text follows this line|-+ ?(?:Original|Forwarded) [Mm]essage ?)--+$"),
        *_BLOCKS,
    ],
    inline=[_SOFT_LINE_BREAK, _CLOSED_CODE, *_EMPHASIS],
)
