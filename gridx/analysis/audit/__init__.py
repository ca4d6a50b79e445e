"""Holding a report's content index against its text."""
