"""Harm and victims, for any system."""
