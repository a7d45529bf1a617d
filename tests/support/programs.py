"""The outside programs that tests drive: editors, a browser, npm."""

import os
import shutil
from importlib.util import find_spec

import pytest


def require(name):
    """The program's path. Without it the test is skipped, but in CI it fails."""
    if path := shutil.which(name):
        return path
    reason = f"`{name}` is not on the PATH (.ci/install installs it)"
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


# CI has it, so there a missing PyTorch is a failure.
needs_pytorch = pytest.mark.skipif(
    not (find_spec("torch") or os.environ.get("CI")),
    reason="needs PyTorch: pip install '.[network]'",
)
