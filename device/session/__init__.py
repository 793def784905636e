"""The game in play, with its glass, its dealer and undo. Knows no buttons and no screens."""
