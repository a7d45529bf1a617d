"""The outside programs that tests drive: editors, a browser, npm."""

import os
import re
import shutil
import subprocess
from functools import cache
from importlib.util import find_spec

import pytest

OLDEST_VERSIONS = {"emacs": "30.1", "hx": "25.07", "nvim": "0.12"}


def require(name):
    """The program's path. If it is missing or too old the test is skipped, but in CI it fails."""
    path, oldest = shutil.which(name), OLDEST_VERSIONS.get(name)
    if not path:
        reason = f"`{name}` is not on the PATH (.ci/install installs it)"
    elif oldest and _numbers(version := _version_of(path)) < _numbers(oldest):
        reason = f"`{name}` is version {version}, but {oldest} is needed (.ci/install installs it)"
    else:
        return path
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@cache
def _version_of(path):
    return re.search(r"\d+(\.\d+)+", subprocess.check_output([path, "--version"], text=True))[0]


def _numbers(version):
    return [int(number) for number in version.split(".")]


# CI has it, so there a missing PyTorch is a failure.
needs_pytorch = pytest.mark.skipif(
    not (find_spec("torch") or os.environ.get("CI")),
    reason="needs PyTorch: pip install '.[network]'",
)
