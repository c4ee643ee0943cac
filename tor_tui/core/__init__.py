"""Dice, commands, procedures and entries. Knows no game."""
