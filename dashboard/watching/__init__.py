"""Selectors, reference lists and watchlists."""
