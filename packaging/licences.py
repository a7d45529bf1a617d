"""Gathering the licences of all that the self-contained server holds."""

import platform
import re
import shutil
import sys
import sysconfig
from importlib.metadata import Distribution, distribution
from pathlib import Path

from project import ROOT, server_libraries

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_INDEX = """\
Wordahead's code is under the MIT licence, and its models under CC BY-SA 4.0: see wordahead/.
Each other folder has the licence of a part of this program, which is included unchanged.
The libraries' source code is on the Python Package Index, under the folder's name and version.
Python credits the software within it at https://docs.python.org/3/license.html.
"""


def write_licences(server: Path) -> None:
    """Into `server / "licences"`, a folder for each part."""
    # PyInstaller's launcher is the program's first part.
    libraries = {**server_libraries(), "pyinstaller": distribution("pyinstaller")}
    data = ROOT / "server" / "wordahead" / "data"
    notices = [data / name for name in ("MODELS.md", "SOURCES.md", "SCOWL.txt")]
    parts = {
        "wordahead": _by_name(ROOT / "LICENSE", *notices),
        f"python-{platform.python_version()}": _of_python(),
        **{f"{name}-{each.version}": _of_library(each) for name, each in libraries.items()},
    }
    if any(server.glob("_internal/libffi.so*")):  # Elsewhere it is the system's, or Python's own.
        parts["libffi"] = _of_linux_package("libffi")

    for part, files in parts.items():
        if not files:
            sys.exit(f"found no licence for {part}")
        for name, source in files.items():
            copy = server / "licences" / part / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
    (server / "licences" / "README.txt").write_text(_INDEX, encoding="utf-8")


def _of_library(library: Distribution) -> dict[str, Path]:
    return {
        "/".join(file.parts[1:]).removeprefix("licenses/"): Path(file.locate())
        for file in library.files or ()
        if file.parts[0].endswith(".dist-info") and _LICENCE_FILE.search(str(file))
    }


def _of_python() -> dict[str, Path]:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    return _by_name(*(path for folder in folders for path in folder.glob("LICENSE*.txt")))


def _of_linux_package(name: str) -> dict[str, Path]:
    share = Path("/usr/share")
    return _by_name(*share.glob(f"doc/{name}*/copyright"), *share.glob(f"licenses/{name}*/*"))


def _by_name(*paths: Path) -> dict[str, Path]:
    return {path.name: path for path in paths}
