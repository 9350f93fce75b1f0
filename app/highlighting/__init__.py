"""Colours for rule files. This folder is also a VS Code extension, which other editors read as a TextMate bundle."""
