"""What every game shares: scenes, oracles, travel, threads and people."""
