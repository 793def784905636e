"""The virtual machine, for the tests that `make vm-test` runs."""

import os
from pathlib import Path

import pytest

from tests.vm.box import Box
from tests.vm.card import Card
from tests.vm.machine import Machine


@pytest.fixture(scope="session")
def image():
    return Path(os.environ["DREAMGLASS_GUEST_IMAGE"])


@pytest.fixture(scope="session")
def package():
    return Path(os.environ["DREAMGLASS_DEB"]).absolute()


@pytest.fixture(scope="session")
def installed(image, package, tmp_path_factory):
    """A card on which a builder has installed the package and rebooted, and what apt printed."""
    card = Card.flash(image, tmp_path_factory.mktemp("installed"))
    card.copy_in(package)
    machine = Machine(image, card)
    try:
        machine.plug_in()
        machine.await_boot()
        said = machine.run(f"apt-get update && apt-get install -y /boot/firmware/{package.name}")
        machine.shut_down()
        machine.plug_in()
        machine.await_boot()
        machine.put_aside(card.folder / "memory")
    finally:
        machine.pull_plug()
    return card, said


@pytest.fixture(scope="module")
def box(image, installed, tmp_path_factory):
    """Each file of tests gets a copy of that running box, so that none depends on another."""
    folder = tmp_path_factory.mktemp("box")
    box = Box(Machine(image, installed[0].copy(folder)), folder)
    try:
        box.machine.take_up(installed[0].folder / "memory")
        box.panel = box.machine.attach_panel()
        box.await_start()
        yield box
    finally:
        box.pull_plug()
