"""A journal, a hero's sheet and dice for long solo campaigns in Middle-earth."""
