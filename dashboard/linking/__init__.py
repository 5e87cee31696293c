"""Links between accounts, and merges."""
