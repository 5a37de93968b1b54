"""Generate each language's notebooks from the bilingual lesson sources."""


class SourceError(Exception):
    """A fault in a lesson's source or in the catalogue, worded for its author."""
