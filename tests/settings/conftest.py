import pytest

from device.settings.reader import read_config
from tests.settings.expected import GAME_KEYS, settings_with


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Save text or bytes as a config file, and read it."""
    path = tmp_path_factory.mktemp("config") / "dreamglass.yaml"

    def save_and_read(content, last_good=None):
        path.unlink(missing_ok=True)  # overwriting makes some file systems wait for the disk
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_config(path, last_good or settings_with(), GAME_KEYS)

    return save_and_read
