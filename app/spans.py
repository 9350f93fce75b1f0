"""Styled text that each front end draws in its own way. A rule's number is `cyan`."""

Span = str | tuple[str, str]  # text, perhaps with its styles
