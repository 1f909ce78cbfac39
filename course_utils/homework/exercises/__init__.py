"""The exercise types."""
