"""What search stands on: which files to read, how to cut them, and the table of their words."""
