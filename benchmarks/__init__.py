"""Accuracy, speed and memory. docs/figures.md gives the commands and their results."""
