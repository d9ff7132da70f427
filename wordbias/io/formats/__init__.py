"""Readers of vector files. `detect` tells the formats apart by content; each reader yields a `Source`."""
