"""Forum databases, as SQL dumps and SQLite files."""
