"""Publishes a Book as web pages. Whatever had to be run reaches here as data."""
