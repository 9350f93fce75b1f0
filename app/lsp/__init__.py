"""The language server. compiler/navigation has the answers; this package speaks the protocol."""
