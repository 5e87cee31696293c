"""What people say of a post's words: the editor's acts, their history, the review queue and what they teach."""
