"""Hex maps: their geometry, their files, and what a book declares about them."""
