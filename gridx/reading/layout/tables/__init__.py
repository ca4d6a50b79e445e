"""Tables: where they are, their cells, and the passages that they become."""
