"""The checks of Part 4. The browser fetches them only when they are used."""
