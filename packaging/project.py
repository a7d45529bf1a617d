"""What pyproject.toml says, and which installed libraries the server needs."""

import tomllib
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parent.parent
_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = _PROJECT["version"]

# The model tools' progress bars, and dulwich's way to other hosts.
_UNUSED = {"tqdm", "urllib3"}


def server_libraries() -> dict[str, Distribution]:
    """By canonical name, with all that they need in turn."""
    found: dict[str, Distribution] = {}
    waiting = list(_PROJECT["dependencies"])
    while waiting:
        requirement = Requirement(waiting.pop())
        name = canonicalize_name(requirement.name)
        applies = not requirement.marker or requirement.marker.evaluate({"extra": ""})
        if applies and name not in found and name not in _UNUSED:
            found[name] = distribution(name)
            waiting += found[name].requires or []
    return found
