"""How many seeds the random tests try. `make test` must be quick, so CI tries more."""

import os

EFFORT = int(os.environ.get("DREAMGLASS_EFFORT", 1))
