"""The speed of each feature, through the command line, the pages and the API."""
