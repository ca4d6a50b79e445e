"""GRI standards, SDG goals, editions and the mapping between them."""
