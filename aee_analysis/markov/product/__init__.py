"""A chain run together with gauges, kept as a sum of Kronecker products."""
