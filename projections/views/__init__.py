"""What a seat is shown of a moment or a record."""
