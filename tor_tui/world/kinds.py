"""The kinds of place, apart from the survey so that asking does not load the map."""

DWELLINGS = ("town", "village", "inn", "house", "camp", "port", "hall")
