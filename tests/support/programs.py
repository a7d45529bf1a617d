"""The outside programs that tests drive: editors, a browser, npm."""

import os
import re
import shutil
import subprocess
from functools import cache
from importlib.util import find_spec

import pytest

OLDEST_VERSIONS = {"emacs": "30.1", "hx": "25.07", "nvim": "0.12"}
# Set by .ci/run: a test that lacks something then fails, and is not skipped.
EVERYTHING_IS_INSTALLED = "WORDAHEAD_TEST_EVERYTHING" in os.environ


def require(name):
    """The program's path. If it is missing or too old, the test is skipped."""
    path, oldest = shutil.which(name), OLDEST_VERSIONS.get(name)
    if not path:
        _lack(f"`{name}` is not on the PATH (.ci/install installs it)")
    if oldest and _numbers(version := _version_of(path)) < _numbers(oldest):
        _lack(f"`{name}` is version {version}, but {oldest} is needed (.ci/install installs it)")
    return path


def require_pyinstaller():
    if not find_spec("PyInstaller"):
        _lack("needs PyInstaller: pip install '.[package]'")


def _lack(reason):
    if EVERYTHING_IS_INSTALLED:
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@cache
def _version_of(path):
    return re.search(r"\d+(\.\d+)+", subprocess.check_output([path, "--version"], text=True))[0]


def _numbers(version):
    return [int(number) for number in version.split(".")]


needs_pytorch = pytest.mark.skipif(
    not (find_spec("torch") or EVERYTHING_IS_INSTALLED),
    reason="needs PyTorch: pip install '.[network]'",
)
