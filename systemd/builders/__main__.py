"""python3 -m systemd.builders deb VERSION FILE | image DEB FOLDER BASE URL"""

import os
import signal
import sys
from pathlib import Path

from .deb import build_deb
from .image import build_image
from .source import BuildError

os.umask(0o022)
signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that scratch folders are removed
try:
    match sys.argv[1:]:
        case ["deb", version, file]:
            build_deb(version, Path(file))
        case ["image", deb, folder, base, url]:
            build_image(Path(deb), Path(folder), base, url)
        case _:
            sys.exit(f"usage: {__doc__}")
except (BuildError, OSError) as fault:
    sys.exit(f"dreamglass: {fault}")
except KeyboardInterrupt:
    sys.exit(130)
