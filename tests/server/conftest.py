import pytest

from support.client import Client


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
