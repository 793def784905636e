"""The emulated Pi's image, for the tests that `make pi-test` runs."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def scratch(tmp_path_factory):
    """Cards are large, so only their logs are left for a post-mortem."""
    folder = tmp_path_factory.mktemp("pi")
    yield folder
    if not os.getenv("KEEP_CARDS"):
        shutil.rmtree(folder / "dist", ignore_errors=True)
        for card in folder.glob("*/card.img"):
            card.unlink()


@pytest.fixture(scope="session")
def image(pytestconfig, scratch):
    """What the real `make image` makes of the stand-in. IMAGE names one from an earlier run."""
    if earlier := os.getenv("IMAGE"):
        return Path(earlier)
    base = Path(os.environ["DREAMGLASS_GUEST_IMAGE"], "base.img")
    began = time.monotonic()
    command = ["make", "image", f"BASE={base}", f"DIST={scratch}/dist"]
    subprocess.run(
        command, cwd=pytestconfig.rootpath, env=os.environ | {"XZ_OPT": "-0"}, check=True
    )
    print(f"make image took {time.monotonic() - began:.0f} s")
    (image,) = scratch.glob("dist/*.img.xz")
    return image
