"""Real characters: a party's odds against any poison, its file, and who is well again when."""
