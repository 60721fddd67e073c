"""The distribution of a total."""
