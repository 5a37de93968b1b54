"""The question box: the course's own agent, searching the course."""
