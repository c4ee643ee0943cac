"""The one door to a campaign: a line goes in, a turn comes out."""
