"""Fitting the ranker on text that the language models have not seen."""
