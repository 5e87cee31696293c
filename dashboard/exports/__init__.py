"""A case as files for other people and other tools. `formats.write_export` writes any of them."""

from dashboard.exports.plain import export_case

__all__ = ["export_case"]
