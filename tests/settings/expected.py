"""Settings as the config reader gives them, with every game's options filled in."""

from device.games import RULES
from device.session.memory import config_keys
from device.settings.model import Settings

GAME_KEYS = config_keys(RULES.values())


def settings_with(*first_fields, **values):
    return Settings(*first_fields).with_values(
        {key.field: key.default for key in GAME_KEYS} | values
    )
