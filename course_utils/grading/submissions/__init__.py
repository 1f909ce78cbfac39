"""Discover and parse submitted notebooks."""
