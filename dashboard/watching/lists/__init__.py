"""Reference lists: reading their files, and comparing them with a case. Nothing is fetched."""
