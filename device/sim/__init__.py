"""The firmware behind make-believe hardware: a window, a terminal, or a script."""
