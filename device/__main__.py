"""`python -m device` is the `dreamglass` command."""

import sys

from device.cli import main

sys.exit(main())
