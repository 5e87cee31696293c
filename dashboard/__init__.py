"""The Django app: cases, imports, profiles and pages."""
