"""A report on what is in a corpus."""
