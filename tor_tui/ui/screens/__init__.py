"""The screens: the start, the desk where one plays, and what opens over it."""
