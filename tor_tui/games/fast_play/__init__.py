"""Fast Play: the quick-start rules of the Decipher game, filled out for one player."""
