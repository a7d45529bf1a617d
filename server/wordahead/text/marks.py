"""Characters with a meaning of their own in the prose that a format yields."""

# Stands for code, maths or a secret: context for the next word, but never a word itself.
OPAQUE = "\ufffc"

# Put in place of the word being typed. It is a letter, so markup treats it as it would that word:
# the cursor is in prose exactly when the mark comes out of the format's reader.
CURSOR = "\ua66e"
