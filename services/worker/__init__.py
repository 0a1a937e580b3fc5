"""The worker: projections from the feeds, and background jobs."""
