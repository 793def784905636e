"""The firmware. Its interface is the `dreamglass` command; every name in here is private."""
