"""Heroes brought from files: those of three other programs, and our own."""
