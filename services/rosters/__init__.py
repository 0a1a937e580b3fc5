"""Rosters: a table or JSON read into sheets, and sheets written as a table. Columns come from the sheet model."""
