"""Builds the self-contained server for this machine: as an archive, and inside a .vsix."""

import argparse
import platform
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
_PROCESSORS = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64"}


def target() -> str:
    """This machine as VS Code names it, such as win32-x64."""
    processor = platform.machine().lower()
    return f"{sys.platform}-{_PROCESSORS.get(processor, processor)}"


def freeze(work: Path) -> Path:
    """The server's folder."""
    options = ["--log-level=WARN", f"--workpath={work / 'build'}", f"--distpath={work}"]
    recipe = HERE / "wordahead.spec"
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, recipe], check=True)
    return work / "wordahead"


def pack_archive(server: Path, stem: Path) -> Path:
    kind = "zip" if sys.platform == "win32" else "gztar"
    return Path(shutil.make_archive(str(stem), kind, server.parent, server.name))


def pack_extension(npm: str, server: Path, stem: Path) -> Path:
    package = Path(f"{stem}.vsix")
    command = [npm, "run", "--silent", "package", "--", str(package), str(server), target()]
    subprocess.run(command, cwd=HERE.parent / "editors" / "vscode", check=True)
    return package


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=HERE.parent / "dist", metavar="FOLDER")
    parser.add_argument("--no-vsix", action="store_true", help="build only the archive")
    args = parser.parse_args()
    if not find_spec("PyInstaller"):
        sys.exit("this needs PyInstaller: pip install '.[package]'")
    npm = None if args.no_vsix else shutil.which("npm")
    if not (npm or args.no_vsix):
        sys.exit("the .vsix needs Node.js and npm: install them, or pass --no-vsix")

    from licences import write_licences
    from project import VERSION

    args.output.mkdir(parents=True, exist_ok=True)
    stem = args.output.resolve() / f"wordahead-{VERSION}-{target()}"
    with TemporaryDirectory() as work:
        server = freeze(Path(work))
        write_licences(server)
        print(f"wrote {pack_archive(server, stem)}")
        if npm:
            print(f"wrote {pack_extension(npm, server, stem)}")


if __name__ == "__main__":
    main()
