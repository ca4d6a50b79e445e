"""Each language's words, and the grammar of figures and GRI codes."""
