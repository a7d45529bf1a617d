"""Words, sentences and casing, and which parts of a file are prose."""
