"""What other stages need to know of the reader, without the cost of importing it."""

READER_VERSION = 5
"""Raise it when the same PDF would be read differently, so that stored reports are read again."""

MAX_PAGES = 5000
MAX_BYTES = 1000 * 10**6
MAX_CHARACTERS = 4000
"""A longer paragraph is split."""
