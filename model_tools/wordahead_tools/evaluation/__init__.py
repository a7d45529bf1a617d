"""Measuring a model by typing text with it."""
