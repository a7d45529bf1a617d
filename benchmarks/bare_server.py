"""The baseline: a stock pygls server that gives every request the same ten items."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer

server = LanguageServer("baseline", "0")


@server.feature(types.TEXT_DOCUMENT_COMPLETION)
def completion(params):
    here = types.Range(params.position, params.position)
    return types.CompletionList(
        is_incomplete=True,
        items=[
            types.CompletionItem(
                digit, sort_text=digit, filter_text=digit, text_edit=types.TextEdit(here, digit)
            )
            for digit in "0123456789"
        ],
    )


if __name__ == "__main__":
    server.start_io()
