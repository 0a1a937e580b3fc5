"""The log as a reviewer wants it: filtered, counted, and written out for people."""
