"""Imports point one way, as docs/architecture.md has it."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "server" / "wordahead"
BASICS = {"arrays", "errors", "files", "heap", "settings"}
# Each part, and the parts that it may import besides itself and the basics.
MAY_IMPORT = {
    "languages": "",
    "text": "languages",
    "filters": "languages text",
    "model": "languages text",
    "learned": "languages text model",
    "workspace": "text learned",
    "predict": "languages text model learned",
    "engine": "text model learned workspace filters predict",
    "api": "text filters predict engine",
    "lsp": "text model learned workspace filters predict engine",
    "commands": "languages text filters api lsp",
    "cli": "",
    "__init__": "api predict",
} | dict.fromkeys(BASICS, "")
FILES = sorted(PACKAGE.rglob("*.py"))


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def test_every_part_has_its_place():
    assert set(map(part_of, FILES)) == set(MAY_IMPORT)


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_a_part_imports_only_those_below_it(part):
    names = [name for path in FILES if part_of(path) == part for name in imported_by(path)]
    ours = {name[1] for name in names if name[0] == "wordahead"}
    assert ours - {part, *BASICS, *MAY_IMPORT[part].split()} == set()

    libraries = {name[0] for name in names}
    assert "wordahead_tools" not in libraries
    if part != "lsp":
        assert not libraries & {"pygls", "lsprotocol"}
    if part in ("predict", "learned"):
        assert not libraries & {"os", "io", "pathlib", "dulwich"}
