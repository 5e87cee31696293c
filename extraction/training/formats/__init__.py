"""Readers of labelled data, one for each format."""
