"""Markdown adventures: read, check, run."""
