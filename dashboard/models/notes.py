"""What people note on providers."""
