"""Long trials of what docs/reliability.md promises. `make soak` runs them in full."""
