"""Reads a rulebook or its errata from plain text or Markdown, for `import` and `--text`, and writes stubs of it."""
