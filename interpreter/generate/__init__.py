"""Turns a Book into Python. One generator makes both builds: the fast one, and the one that also traces."""
