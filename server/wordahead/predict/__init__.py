"""From a cursor to suggestions: context, evidence, ranking, and a list or ghost text."""
