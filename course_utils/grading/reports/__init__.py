"""Feedback pages and the class report."""
