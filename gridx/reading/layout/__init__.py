"""Pages as lines, blocks and tables in reading order."""
