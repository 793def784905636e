"""Programs for those who work on Dreamglass. The Makefile runs them, and none is installed."""
