"""What every step of the build shares: paths, the cache, Node.js and one kind of error."""
