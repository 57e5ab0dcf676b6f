"""Citations as scholars type them."""
