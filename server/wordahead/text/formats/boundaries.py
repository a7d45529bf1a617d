"""The marks that readers leave for one another in place of a document's structure.

They are white space that normalising has taken out of the text, so a writer cannot forge one. All
begin with NEW_PARAGRAPH; their second character tells the search for secrets what stood there.
"""

NEW_PARAGRAPH = "\r"
NEW_CELL = "\r\t"
NEW_ITEM = "\r\v"
CODE_BLOCK = "\r\f"

# What is left of a tab between words: a border as between cells, though the paragraph goes on.
TAB_STOP = " \t "


def as_prose(text: str, line_end: str) -> str:
    """With "\\n" for the marks, and `line_end` between the lines of a paragraph."""
    text = text.replace("\t", "").replace("\v", "").replace("\f", "")
    text = text.replace(NEW_PARAGRAPH + "\n", NEW_PARAGRAPH)
    return text.replace("\n", line_end).replace(NEW_PARAGRAPH, "\n")
