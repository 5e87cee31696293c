"""Finds the posts of an engine that has no profile, by what repeats on the page."""
