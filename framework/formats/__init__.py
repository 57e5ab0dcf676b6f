"""Files to texts and back: TEI, plain text and CoNLL-U."""
