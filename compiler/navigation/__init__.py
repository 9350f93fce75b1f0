"""What an editor asks about a book: what a word means, where else it stands, and what could be typed."""
