"""Finds and reads a report's GRI content index: the table of which pages cover which disclosure."""
