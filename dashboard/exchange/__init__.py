"""Corrections as files, to carry them to another case or another tool and back."""
