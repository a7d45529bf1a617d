"""From a ranked word to the letters that are offered, and from mistyped letters to a word."""
