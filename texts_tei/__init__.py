"""The catalogue of texts, and one builder per source."""
