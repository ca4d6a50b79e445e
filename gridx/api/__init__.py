"""The public objects, which join the stages."""
