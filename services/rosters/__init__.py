"""Rosters: a CSV or JSON file read into sheets, for any system, from its sheet model alone."""
