"""What Part 4 teaches and stages. The browser fetches it only when it is used."""
