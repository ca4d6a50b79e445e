"""CSV, XLSX and JSON Lines files, read as people save them and written so that text stays text."""
