"""Blocks and tables as paragraphs under their headings."""
