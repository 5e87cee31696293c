"""Which of a file's columns is which field of a post, by their names and by what they hold."""

FIELDS = ("post_id", "thread_id", "thread_title", "author", "date", "text")
