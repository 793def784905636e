"""An ask names what is being asked, so that an answer which comes late is known to be late."""

import os


class Asks:
    """No name comes twice, even after a restart."""

    def __init__(self) -> None:
        self._about: object = None
        self.current = ""

    def follow(self, about: object) -> bool:
        """Returns whether this is something new."""
        if about == self._about:
            return False
        self._about, self.current = about, os.urandom(6).hex()
        return True
