"""The tale as Markdown and as books."""
