"""The core rules of The One Ring, second edition."""
