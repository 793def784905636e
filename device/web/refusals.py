"""Every way in which the server says no: a code for programs, a status, and a sentence."""

from typing import Any

from device.language import N_, translations

_REFUSALS = {
    "malformed": (400, N_("The box did not understand that.")),
    "not-json": (400, N_("Send one command, as application/json.")),
    "bad-name": (400, N_("That cannot be a name.")),
    "illegal": (400, N_("The rules do not allow that.")),
    "cannot-draw": (400, N_("The box can show only Latin, Greek and Cyrillic letters.")),
    "no-such-seat": (400, N_("Nobody in this game has that name.")),
    "no-such-emotion": (400, N_("That emotion is not in play.")),
    "bad-network": (400, N_("A network's name has 1 to 32 characters.")),
    "bad-password": (400, N_("A Wi-Fi password has 8 to 63 characters.")),
    "no-such-option": (400, N_("This table cannot have one of those options.")),
    "no-easy-deck": (400, N_("Easy needs the box to deal from its own deck.")),
    "no-such-setting": (400, N_("That setting cannot be changed from a phone.")),
    "bad-setting": (400, N_("That is no value for {key}. {cure}")),
    "bad-list": (400, N_("The box cannot read that list. {cause}")),
    "no-words": (400, N_("That list has no word that can be dealt. {cause}")),
    "no-backup": (400, N_("That file is no Dreamglass backup, or is from a newer release.")),
    "no-cookie": (401, N_("Scan the code on the box to join.")),
    "not-yours": (403, N_("That is not yours to answer.")),
    "not-allowed": (403, N_("The box has not allowed this phone, or its half hour is over.")),
    "box-said-no": (403, N_("The box said no. Ask again in ten minutes.")),
    "no-name": (403, N_("Give your name first.")),
    "no-keys": (403, N_("Another phone has the keys.")),
    "cannot-hold-keys": (403, N_("This phone cannot take the keys now.")),
    "wrong-host": (403, N_("Use the address that the box shows.")),
    "wrong-code": (404, N_("That is not the code. Look under Phones on the box.")),
    "not-found": (404, N_("There is nothing at this address.")),
    "no-such-subject": (404, N_("There is no list of that name.")),
    "wrong-method": (405, N_("This address does not take that kind of request.")),
    "too-late": (409, N_("Too late: the game has moved on.")),
    "too-soon": (409, N_("The game has only just moved on. Tap again.")),
    "game-in-play": (409, N_("A game is in play. End it first.")),
    "setting-up": (409, N_("Someone is setting up a game on the box.")),
    "between-rounds": (409, N_("The table changes between rounds.")),
    "secret-in-play": (409, N_("That could change the secret in play. Fix it after this round.")),
    "seat-taken": (409, N_("Another phone has that seat. The box can free it.")),
    "name-taken": (409, N_("Someone here has that name. Add a letter to yours.")),
    "already-seated": (409, N_("This phone already has a seat. The box can free it.")),
    "box-in-use": (
        409,
        N_("The box is in use. Ask when it shows its first screen, or a game's result."),
    ),
    "list-full": (409, N_("The table is full.")),
    "no-country": (409, N_("Wi-Fi needs to know your country. Choose it under Settings.")),
    "no-wifi": (409, N_("This box has no Wi-Fi that it can manage.")),
    "subject-taken": (409, N_("There is a list of that name already. Choose another name.")),
    "on-the-table": (409, N_("That game is still on the box. Leave it there first.")),
    "too-large": (413, N_("That is over {megabytes} MB, which is the most that the page takes.")),
    "too-many-words": (413, N_("The box has no room for more words. Delete a list first.")),
    "too-fast": (429, N_("That was too much at once. Wait a moment.")),
    "too-many-codes": (429, N_("There were too many tries. Wait a few seconds.")),
    "broken": (500, N_("Something went wrong in the box. Its log says what.")),
    "no-history": (500, N_("The saved games cannot be read.")),
    "cannot-write": (500, N_("The box cannot write to its card. It may be full.")),
    "not-saved": (500, N_("That is done, but not saved. The box cannot write to its card.")),
    "busy": (503, N_("The box is busy. Try again in a moment.")),
}


class Refused(Exception):
    """Where the engine refused, its own sentence comes along as `template` and `values`."""

    def __init__(
        self,
        code: str,
        template: str | list[str] | None = None,
        values: dict[str, Any] | None = None,
    ) -> None:
        self.code = code
        self.status, self._sentence = _REFUSALS[code]
        self._template, self._values = template, values or {}

    def sentence(self, language: str) -> str:
        match self._template:
            case str(template):
                template = translations(language, "box").gettext(template)
            case [one, many]:
                template = translations(language, "box").ngettext(one, many, self._values["n"])
            case _:
                template = translations(language, "page").gettext(self._sentence)
        return template.format(**self._values).rstrip()

    def as_json(self, language: str) -> dict[str, str]:
        return {"error": self.sentence(language), "code": self.code}
