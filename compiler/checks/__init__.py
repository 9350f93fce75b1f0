"""Checks on a whole edition, one to a module."""
