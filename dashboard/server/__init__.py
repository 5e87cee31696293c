"""The web server, and the processes that `serve` looks after."""
