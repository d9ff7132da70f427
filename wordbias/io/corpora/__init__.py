"""Text to train on: its documents, their periods and their tokens."""
