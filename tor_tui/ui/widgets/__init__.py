"""Widgets draw what they are given and post messages. None holds the game."""
