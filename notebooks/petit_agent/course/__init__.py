"""What belongs to these lessons: their checks, notebook hooks and question box."""
