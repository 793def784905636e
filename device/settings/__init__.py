"""The settings: what they are, how the config file is read, and what was chosen on the box."""
