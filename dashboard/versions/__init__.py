"""Versions of the model: which one reads a case, where it came from and who may use it."""
