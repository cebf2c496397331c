"""The language server. Only `server` and `protocol` need the `lsp` extra."""
