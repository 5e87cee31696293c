"""Contacts, addresses and keys in readable text, each with its kind and one canonical spelling."""

from .finder import find_identifiers
from .hosts import host_of
from .identifier import Identifier
from .reader import read_identifier

__all__ = ["Identifier", "find_identifiers", "host_of", "read_identifier"]
