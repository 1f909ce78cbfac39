"""Homework 5: exercises, figures and messages."""
