"""Homework 3: exercises, figures and messages."""
