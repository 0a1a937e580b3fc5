"""The console: a page that is a client of the public API, and nothing more."""
