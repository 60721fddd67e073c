"""The same answers as fractions."""
