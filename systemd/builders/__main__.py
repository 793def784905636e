"""python3 -m systemd.builders deb VERSION FILE | boot-folder DEB FOLDER | image DEB FOLDER BASE"""

import os
import signal
import sys
from pathlib import Path

from .deb import build_deb
from .first_boot import build_boot_folder
from .image import build_image
from .source import BuildError

os.umask(0o022)
signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that scratch folders are removed
try:
    match sys.argv[1:]:
        case ["deb", version, file]:
            build_deb(version, Path(file))
        case ["boot-folder", deb, folder]:
            build_boot_folder(Path(deb), Path(folder))
        case ["image", deb, folder, base]:
            build_image(Path(deb), Path(folder), base)
        case _:
            sys.exit(f"usage: {__doc__}")
except (BuildError, OSError) as fault:
    sys.exit(f"dreamglass: {fault}")
except KeyboardInterrupt:
    sys.exit(130)
