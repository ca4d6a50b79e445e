"""Trainable SDG classifiers."""
