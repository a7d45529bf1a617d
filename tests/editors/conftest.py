import pytest

from support.editors.vscode import build_extension
from support.programs import require


@pytest.fixture(scope="session")
def package(tmp_path_factory):
    """The VS Code extension, built once."""
    require("code-server")
    return build_extension(tmp_path_factory.mktemp("package"))
