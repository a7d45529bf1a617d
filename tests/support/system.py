"""What differs between Linux, macOS and Windows."""

import os
import sys
from pathlib import Path

import pytest

WINDOWS = sys.platform == "win32"

needs_fifos = pytest.mark.skipif(WINDOWS, reason="Windows has no FIFOs among its files")
needs_signals = pytest.mark.skipif(WINDOWS, reason="Windows has no signals to send")


def move_home(monkeypatch, folder):
    """Moves the user's configuration with it, which Windows otherwise keeps in its registry."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder / "AppData" / "Local"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)


def link(path, target):
    """Makes a symbolic link, or skips the test. Windows asks for a privilege, and Wine pretends."""
    try:
        Path(path).symlink_to(Path(target))
    except OSError:
        if not WINDOWS:
            raise
    if not os.path.lexists(path):
        pytest.skip("this account cannot make symbolic links")
