"""Aspect-action extraction."""
