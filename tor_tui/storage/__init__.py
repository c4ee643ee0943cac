"""A campaign's files: TinyDB volumes, the lock, copies and migrations."""
