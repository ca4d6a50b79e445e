"""PDF to pages, paragraphs and the content index. The only package that parses with PyMuPDF."""
