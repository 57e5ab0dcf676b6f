"""Citations as scholars type them."""

from sutura.references.printing import cite, cite_lines, locate
from sutura.references.reading import resolve

__all__ = ["cite", "cite_lines", "locate", "resolve"]
