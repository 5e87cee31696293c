"""The REST API. A route finds its record, calls what the page calls, and gives the result a shape."""
