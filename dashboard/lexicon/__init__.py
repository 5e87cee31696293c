"""A case's own terms and attributes."""
