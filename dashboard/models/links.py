"""Links between accounts, and what people decided about them."""
