"""What surrounds an import: the preview before it, the report on it, and its undoing."""
