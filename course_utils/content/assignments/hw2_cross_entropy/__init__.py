"""Homework 2: exercises, figures and messages."""
