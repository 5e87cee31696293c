"""Which posts are about hosting, and which authors sell it."""
