"""Homework 4: exercises, figures and messages."""
