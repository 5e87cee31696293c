"""Text in, spans out. Nothing here imports Django."""
