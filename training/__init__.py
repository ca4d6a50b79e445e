"""Fits the networks and presets that ship in indexes/. Nothing here is in the wheel."""
