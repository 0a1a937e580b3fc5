"""What any process needs: settings, logs, errors and the time."""
