"""An export as post records. Nothing here touches the database.

A format is a function of the shape `formats.Reader`, listed in `formats.READERS`. `export.examine` walks an upload's
files and archives, gives each file to its reader, and spools the rows.
"""
