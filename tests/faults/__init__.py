"""Real processes under seeded faults, and an audit of what they kept. See docs/reliability.md."""
