"""Everything that Fracas keeps in Redis. No other package issues a Redis command."""
