"""A local web page for trying Wordahead with no editor."""
