"""Results as people read them: in the terminal, in HTML and in figures."""
