"""A chain written out state by state, and its communicating classes."""
