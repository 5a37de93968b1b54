"""What `describe` and `parse_arguments` stand on. It needs the standard library alone."""
