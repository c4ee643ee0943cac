"""Lonelog, the solo players' notation by Roberto Bisceglie: read forgivingly, written strictly."""
