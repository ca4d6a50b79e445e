"""Audit, comparison, exports and the HTML page."""
