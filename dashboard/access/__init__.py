"""Who may sign in, and what each may do in a case."""
