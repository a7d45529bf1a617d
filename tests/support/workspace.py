"""Folders of files for a server to learn from."""


def write_files(top, files):
    for name, content in files.items():
        path = top / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return top


def about(name):
    """A note from which a name that no model knows can be learned."""
    return f"We met {name} at noon. Later we saw {name} again.\n"


def knows(client, name, where=None, language="plaintext"):
    return name in client.offered(f"We met {name[:-2]}‸", where, language)
