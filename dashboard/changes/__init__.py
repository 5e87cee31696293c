"""What changed from post to post in what a provider states."""
