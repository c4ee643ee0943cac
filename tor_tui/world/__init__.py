"""The calendar, the map and the history of Middle-earth."""
