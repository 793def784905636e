"""The database. docs/format.md describes what is in it."""
