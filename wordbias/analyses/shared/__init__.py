"""What several analyses have in common. Nothing here is an analysis itself."""
