"""An export file as post records. Nothing here touches the database.

A format is one module with a function of the shape `records.Reader`, listed in `export.READERS`.
"""
