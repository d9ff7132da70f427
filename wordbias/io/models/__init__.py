"""The model library, and the ways into it: importing, downloading and training."""
