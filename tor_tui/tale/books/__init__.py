"""The tale as a book: one neutral model, and a writer for each format."""
