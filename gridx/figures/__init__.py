"""A report's headline figures: cells and sentences, to quantities, to indicators."""
