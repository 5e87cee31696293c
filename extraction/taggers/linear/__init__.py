"""Linear models over named features. CRFsuite fits them, and numpy serves them."""
