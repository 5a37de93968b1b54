"""The code that the lessons teach. Lesson cells show these functions' real source."""
