"""Fights: the hero decides, and the foes play themselves."""
