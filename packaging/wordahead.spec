# PyInstaller's recipe for the self-contained server. bundle.py runs it.

import sys
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.utils import canonicalize_name

sys.path.insert(0, SPECPATH)
from project import ROOT, VERSION, server_libraries

SOURCE = ROOT / "server"
# Libraries import these if they can, and most would bring a library of the system's along.
UNUSED_STANDARD_MODULES = """
    _hashlib _ssl _uuid bz2 curses lzma multiprocessing pydoc pyexpat readline sqlite3 ssl tkinter
    unittest xml
""".split()
# Every Linux has the first three, as the libraries' own wheels assume, and every Windows the rest.
SYSTEM_LIBRARIES = ("libgcc_s.so", "libstdc++.so", "libz.so", "api-ms-win-", "ucrtbase.dll")
# PyInstaller knows these well, and leaves out their tests and tools.
TRIMMED_LIBRARIES = ("numpy", "pywin32")

libraries = server_libraries()
files = [path for path in (SOURCE / "wordahead").rglob("*") if path.is_file()]

# Every module is listed, since we and the libraries import many by name.
sources = [path.relative_to(SOURCE) for path in files] + [
    path
    for name, library in libraries.items()
    if name not in TRIMMED_LIBRARIES
    for path in library.files
]
modules = [
    ".".join(path.with_suffix("").parts).removesuffix(".__init__")
    for path in sources
    if path.suffix == ".py" and path.parts[0].removesuffix(".py").isidentifier()
]
data = [
    (path, path.parent.relative_to(SOURCE)) for path in files if path.suffix not in (".py", ".pyc")
]

# For `--version`. The installed metadata would also tell where the builder's clone is.
metadata = Path(workpath, "METADATA")
metadata.write_text(f"Metadata-Version: 2.1\nName: wordahead\nVersion: {VERSION}\n")
data.append((metadata, f"wordahead-{VERSION}.dist-info"))

# Whatever else is installed stays out, so that all that is inside has its licence.
wanted = {"wordahead", *libraries}
other_packages = [
    package
    for package, owners in packages_distributions().items()
    if package.isidentifier() and wanted.isdisjoint(map(canonicalize_name, owners))
]

analysis = Analysis(
    ["entry.py"],
    pathex=[SOURCE],
    datas=data,
    hiddenimports=modules,
    excludes=["wordahead_tools", *other_packages, *UNUSED_STANDARD_MODULES],
)
contents = [
    (name, source, kind)
    for name, source, kind in analysis.binaries + analysis.datas
    # On Linux numpy needs no links to its libraries, which a .vsix would hold as 30 MB of copies.
    if not (name.startswith(SYSTEM_LIBRARIES) or (kind == "SYMLINK" and sys.platform == "linux"))
]

program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="wordahead")
COLLECT(program, contents, name="wordahead")
