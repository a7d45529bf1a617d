"""Fitting the context network, with PyTorch."""
