"""Words that are never suggested: the user's block list, and offensive words."""
