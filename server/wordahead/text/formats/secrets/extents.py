"""How far a secret reaches: patterns that are matched where its announcement ends.

In the text, "\\n" ends a line and "\\r\\n" a paragraph. `boundaries` has the other marks.
"""

# A value may lie lines or paragraphs below its label. If code comes first, that was the value.
GAP = r"[^\S\f]*+"

# Between columns: a cell's mark, a tab, a pipe in plain text, or spaces that follow no sentence.
BORDER = r"(?:[\t|]|(?<=[^\s.!?:])  ++(?=\S))"

_WHOLE_LINE = r"[^\n]*+"
_AT_LINE_END = r"(?= *+(?:[\n\r]|\Z))"
_LIST = rf"(?:[^\S\v\f]*+\v{_WHOLE_LINE}(?:\n ++\S{_WHOLE_LINE})*+)++"
_QUOTATION = r"[\"“„«'‘][^\"”“»'’\r]*+[\"”“»'’]?"
_HARD_WRAP = r"(?<=[^\n]{50})\n"

_ROW = rf"(?=[^\n]*?{BORDER}| ++\S){_WHOLE_LINE}"
_RULED_LINE = r"\r(?=\r?\n)"
_NEXT_LINE = r"(?<![^\n]\r)\n"  # With no blank one between.
_REST_OF_PARAGRAPH = rf"{_WHOLE_LINE}(?:{_NEXT_LINE}{_WHOLE_LINE})*+"

WORD = rf"{GAP}(?:{_QUOTATION}|\S+?(?=[.,]?(?:\s|\Z)))"
SENTENCE = rf"{GAP}\S(?:(?!\.\s)[^\n\r]|{_HARD_WRAP})*+"
# A pipe in a password looks like a border, so a line goes on through its cells.
LINE = rf"{GAP}\S(?:[^\n\r]++|\r\t)*+"
LINE_OR_LIST = rf"{_LIST}|{LINE}"

# After a label that may be none, only what looks like no sentence is taken for a secret.
LONE_WORD = rf"{GAP}\S++{_AT_LINE_END}"
FEW_WORDS_OR_LIST = rf"{_LIST}|{GAP}\S++(?: ++\S++){{,5}}+{_AT_LINE_END}"

# Whole rows, since escaped pipes, spans and empty cells all make columns miscount.
TABLE = rf"{_WHOLE_LINE}(?:{_NEXT_LINE}(?:{_RULED_LINE}|{_ROW}))*+"
# As in AsciiDoc, where a row may take many lines and have a blank one after it.
SPREAD_TABLE = rf"{_REST_OF_PARAGRAPH}(?:[^\S\t]*+\S{{,8}}?\r?\t{_REST_OF_PARAGRAPH})*+"
