"""The application: `Session`, and what every game's steps are made of. No pixels or buttons."""
