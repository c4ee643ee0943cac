"""The Fellowship phase of a lone hero, and the heir who comes after."""
