import pytest

from support.editors.vscode import build_extension
from support.programs import require


def pytest_collection_modifyitems(items):
    """Keys can outrun VS Code in a browser, so its tests get a second try, which is reported.

    The differential tests get none: there, one wrong outcome is a fault.
    """
    for item in items:
        if "package" in item.fixturenames and "differential" not in item.path.name:
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(scope="session")
def package(tmp_path_factory):
    """The VS Code extension, built once."""
    require("code-server")
    return build_extension(tmp_path_factory.mktemp("package"))
