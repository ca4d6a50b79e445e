"""One report through the stages; many reports, locally or on Ray."""
