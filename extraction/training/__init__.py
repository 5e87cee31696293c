"""The corpus, fitting and scoring. Serving needs none of it."""
