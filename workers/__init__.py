"""Worker processes, for work that must be stoppable or that needs more than one core."""
