"""Tools that build and measure Wordahead models."""
