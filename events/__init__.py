"""What is stored for ever: the record, its actions and events, the hash chain, and the Redis log."""
