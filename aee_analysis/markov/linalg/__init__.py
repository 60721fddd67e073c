"""Linear systems in I - Q, in floats."""
