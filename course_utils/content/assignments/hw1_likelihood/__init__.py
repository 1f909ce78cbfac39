"""Homework 1: exercises, figures and messages."""
