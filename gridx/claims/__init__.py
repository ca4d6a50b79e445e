"""Aspect-action analysis: what a sentence is about, and whether the company did it, plans it or only talks of it."""
