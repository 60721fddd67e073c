"""Infinite chains, as quasi-birth-death processes."""
