"""Strider Mode: the solo layer over The One Ring."""
