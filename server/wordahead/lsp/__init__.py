"""The language server: the only code that knows pygls, LSP or position encodings."""
