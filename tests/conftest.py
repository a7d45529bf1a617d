import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

# As the command does, and before numpy is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from support.client import Client
from support.programs import require_pyinstaller
from support.system import move_home
from wordahead.filters.blocklist import BlockList

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def empty_configuration(tmp_path_factory):
    """For the fixtures that outlive a test. They keep the real home, where npm has its settings."""
    folder = tmp_path_factory.mktemp("configuration")
    with pytest.MonkeyPatch.context() as monkeypatch:
        for name in ("XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            monkeypatch.setenv(name, str(folder))
        assert BlockList().path.is_relative_to(folder)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty home folder, so that no test sees or changes the user's own files."""
    folder = tmp_path_factory.mktemp("home")
    move_home(monkeypatch, folder)
    assert BlockList().path.is_relative_to(folder)
    return folder


@pytest.fixture
def launch():
    """Launches servers that are not yet initialized, and ends them after the test."""
    clients = []

    def launch(**process_options):
        clients.append(Client(**process_options))
        return clients[-1]

    yield launch
    logs = [client.stderr for client in clients]
    for client in clients:
        client.stop()
    assert not any("internal error" in log or "Traceback" in log for log in logs), logs


@pytest.fixture
def start(launch):
    def start(options=None, roots=(), **params):
        client = launch()
        client.initialize(options, roots, **params)
        return client

    return start


@pytest.fixture
def client(start):
    return start()


@pytest.fixture(scope="session")
def bundles(tmp_path_factory):
    """The folder of what the documented command builds: the archive and, given npm, the .vsix."""
    require_pyinstaller()
    folder = tmp_path_factory.mktemp("bundles")
    command = [sys.executable, Path(__file__).parents[1] / "packaging" / "bundle.py", "-o", folder]
    subprocess.run(command if shutil.which("npm") else [*command, "--no-vsix"], check=True)
    return folder
