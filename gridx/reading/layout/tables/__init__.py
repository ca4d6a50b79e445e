"""The table engine. Rules, figures or aligned words show where a table is; one set of steps reads it, or an index."""
