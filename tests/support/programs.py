"""The outside programs that tests drive: editors, a browser, npm."""

import os
import shutil

import pytest


def require(name):
    """The program's path. Without it the test is skipped, but in CI it fails."""
    if path := shutil.which(name):
        return path
    reason = f"`{name}` is not on the PATH (.ci/install installs it)"
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
