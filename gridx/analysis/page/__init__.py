"""One self-contained HTML page for a report or a store."""
