"""Saved searches, rates and the rows behind facets."""
