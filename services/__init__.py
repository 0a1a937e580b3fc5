"""The processes: referee, API, workers, console and command line."""
