"""A case as files for other people and other tools. `formats.write_export` writes any of them."""
