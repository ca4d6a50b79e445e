"""Fits the claims model that ships."""
