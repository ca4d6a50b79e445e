"""A file as pages of visible text, rules and links. Nothing else in gridx imports PyMuPDF."""
