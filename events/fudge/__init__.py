"""The schemas of six-second Fudge: its ladder, sheet, actions and events."""
