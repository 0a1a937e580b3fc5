"""The JavaScript client, and the route that serves it."""
