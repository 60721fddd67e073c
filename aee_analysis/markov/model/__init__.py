"""What defines a chain: moves, levels and rewards."""
