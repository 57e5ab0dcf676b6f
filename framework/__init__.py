"""Sutura tests theories of how a text was composed."""
