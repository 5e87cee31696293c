"""From a span's words to its normalised value."""
