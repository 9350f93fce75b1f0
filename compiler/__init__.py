"""From syntax to a Book: layers, names, types and checks. Imports nothing, so that a warm start stays light."""
