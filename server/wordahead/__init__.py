"""Offline next-word prediction."""
