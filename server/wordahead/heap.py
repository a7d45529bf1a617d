"""Giving freed memory back to the system."""

import ctypes
import sys


def release_free_memory() -> None:
    """glibc keeps the gaps that freed objects leave: 30 MB after indexing 5M words."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
