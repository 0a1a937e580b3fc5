"""What any process needs: settings, logs, metrics, jobs, errors and the time."""
