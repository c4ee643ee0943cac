"""There and Back Again, by Ray Otus: a pool of six-sided dice, and Fate after the throw."""
