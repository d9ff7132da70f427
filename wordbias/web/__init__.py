"""The server. It keeps nothing per visitor: every request carries its model and its axes."""
