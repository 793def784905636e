"""Screen to frame. Pure: the same screen always gives the same pixels."""
