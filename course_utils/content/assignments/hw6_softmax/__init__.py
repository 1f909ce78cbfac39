"""Homework 6: exercises, figures and messages."""
