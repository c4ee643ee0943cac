"""A second hero, and those who come and go."""
