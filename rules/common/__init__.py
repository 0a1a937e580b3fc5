"""The rules that every system shares."""
