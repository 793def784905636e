"""The phones' two units, and a hotspot that a second simulated radio joins as a phone would.

The code and the password are random, so no simulator can say what the panel should show. These
checks press without it, and look for the QR code or the words in the guest's own pixels.
"""

import base64
import json

import pytest
import segno

from device.common.frame import HEIGHT, WIDTH, is_lit
from device.render.fonts import BODY, lettering
from tests.vm.box import CONFIG, PRIVATE, REST_S, TAP_S
from tests.vm.machine import eventually

pytestmark = pytest.mark.vm

HOTSPOT = "10.42.0.1"  # NetworkManager's choice for a shared connection
PHONE = "ip netns exec phone"
SLOW_S = 300

# fetch HOST PATH COOKIE [JSON]
FETCH = """#!/usr/bin/python3 -S
import http.client, json, sys
host, path, cookie, *body = sys.argv[1:]
line = http.client.HTTPConnection(host, timeout=60)
headers = {"Cookie": cookie, "Content-Type": "application/json"}
line.request("POST" if body else "GET", path, "".join(body), headers)
answer = line.getresponse()
print(json.dumps([answer.status, answer.getheader("Set-Cookie", ""), answer.read().decode()]))
"""
DOOR = f"""#!/usr/bin/python3 -S
import json
with open("{PRIVATE}") as private:
    print(json.dumps(json.load(private)["phones"]))
"""
LEASE = """#!/bin/sh
[ "$1" != bound ] || ip address replace "$ip/24" dev "$interface"
"""


def install(box, path, text):
    packed = base64.b64encode(text.encode()).decode()
    box.machine.run(f"echo {packed} | base64 -d >{path}; chmod 755 {path}")


def restart(box, settings):
    """Keeps the games, and with them the code and the cookies."""
    box.machine.run(f"echo '{{display: {{driver: ssd1306}}, {settings}}}' >{CONFIG}; sync")
    box.machine.run("systemctl stop dreamglass")
    box.panel.look()
    box.machine.run("systemctl start dreamglass; pause 2")


def tap(box, *keys):
    for key in keys:
        box.machine.press([box.pins[key]], TAP_S, REST_S)
    box.panel.look()


def open_phones(box):
    tap(box, "pass", "pass", "correct")  # on `home`, it is just before `power-off`


def switch_hotspot(box):
    tap(box, "pass", "pass", "pass", "pass", "correct")  # Options, and the third from its end


def door(box):
    return json.loads(eventually(lambda: box.machine.run("door"), "the code to be stored"))


def fetch(box, host, path, cookie="", body=None, where=""):
    """The status, the cookie that was set, and the body. None if nothing answers."""
    data = f"'{json.dumps(body)}'" if body else ""
    status, output = box.machine.attempt(f"{where} fetch {host} {path} '{cookie}' {data}")
    return None if status else json.loads(output)


def await_that(box, condition, what):
    try:
        return eventually(condition, what, SLOW_S)
    except AssertionError as error:
        units = "-u 'dreamglass*' -u NetworkManager -u wpa_supplicant"
        log = box.machine.run(f"journalctl --boot {units} --lines 80 --no-pager")
        raise AssertionError(f"{error}\n{log}") from None


def await_pixels(box, rows, what):
    """Wait for these rows of lit and dark pixels, anywhere on the panel."""

    def shown():
        frame = box.panel.look()[-1]
        panel = ["".join(".#"[is_lit(frame, x, y)] for x in range(WIDTH)) for y in range(HEIGHT)]
        return any(
            all(panel[y + down].startswith(row, x) for down, row in enumerate(rows))
            for y in range(HEIGHT - len(rows) + 1)
            for x in range(WIDTH)
        )

    await_that(box, shown, f"the panel to show {what}")


def await_words(box, words):
    bits, width, height, _ = lettering(words, BODY)
    rows = ["".join(".#"[bits >> x * HEIGHT + y & 1] for x in range(width)) for y in range(height)]
    await_pixels(box, rows, repr(words))


def await_code(box, content):
    matrix = segno.make(content, micro=False).matrix
    await_pixels(box, ["".join("#."[dark] for dark in row) for row in matrix], content)


def running(box, unit):
    return box.machine.succeeds(f"systemctl is-active --quiet dreamglass-{unit}.service")


def join_wifi(box, password):
    network = f'network={{\nssid="Dreamglass"\npsk="{password}"\n}}\n'
    install(box, "/etc/phone.conf", network)
    radio = box.machine.run(f"{PHONE} ls /sys/class/net | grep ^wl")
    box.machine.run(f"{PHONE} wpa_supplicant -B -i {radio} -c /etc/phone.conf")
    lease = f"{PHONE} busybox udhcpc -n -q -f -i {radio} -s /usr/local/bin/lease"
    await_that(box, lambda: box.machine.succeeds(lease), "the phone to be given an address")


def test_the_server_runs_in_its_sandbox_only_while_phones_are_open(box):
    for name, text in {"fetch": FETCH, "door": DOOR, "lease": LEASE}.items():
        install(box, f"/usr/local/bin/{name}", text)
    box.start_afresh("{display: {driver: ssd1306}}")
    box.expect("home")
    assert not running(box, "web") and not running(box, "hotspot")
    assert fetch(box, "127.0.0.1", "/") is None

    open_phones(box)
    await_words(box, "No network.")
    status, cookie, _ = fetch(box, "127.0.0.1", f"/{door(box)['code']}")
    cookie = cookie.partition(";")[0]
    assert status == 200
    assert fetch(box, "127.0.0.1", "/api/do", cookie, {"do": "sit", "name": "Ana"})[0] == 200
    assert fetch(box, "127.0.0.1", "/api/history.json", cookie)[::2] == [200, "[]\n"]

    server = box.machine.run("systemctl show dreamglass-web.service --value --property MainPID")
    assert box.machine.run(f"stat -c %u /proc/{server}") != "0"
    assert not box.machine.succeeds(f"ls /proc/{server}/root/dev | grep -E 'gpio|i2c|vda'")
    assert box.service("PrivateNetwork") == "yes"

    box.machine.run(f"kill -KILL {server}")
    view = await_that(box, lambda: fetch(box, "127.0.0.1", "/api/view", cookie), "a new server")
    assert json.loads(view[2])["you"] == "Ana"

    tap(box, "pass", "pass", "correct")  # Options, and its last entry
    await_that(box, lambda: not running(box, "web"), "the server to end")
    assert fetch(box, "127.0.0.1", "/") is None


def test_the_panel_says_why_there_is_no_hotspot(box):
    box.machine.run("systemctl start NetworkManager")
    for settings, words in ("sound: on", "No country is set."), ("country: GB", "No Wi-Fi radio."):
        restart(box, settings)
        open_phones(box)
        switch_hotspot(box)
        await_words(box, words)
        tap(box, "correct")
    await_that(box, lambda: not running(box, "hotspot"), "the hotspot's process to end")


def test_a_phone_joins_the_hotspot_and_keeps_its_seat_through_a_crash(box):
    box.machine.run("systemctl stop NetworkManager; modprobe mac80211_hwsim radios=2")
    box.machine.run("udevadm settle; ip netns add phone")
    box.machine.run('iw phy "$(ls /sys/class/ieee80211 | tail -n 1)" set netns name phone')
    box.machine.run("systemctl start wpa_supplicant NetworkManager; nmcli radio wifi off")
    restart(box, "country: GB")
    open_phones(box)
    switch_hotspot(box)
    code, password = door(box)["code"], door(box)["password"]
    await_code(box, f"WIFI:T:WPA;S:Dreamglass;P:{password};;")
    assert "country GB" in box.machine.run("iw reg get")
    tap(box, "correct")
    await_code(box, f"http://{HOTSPOT}/{code}")

    join_wifi(box, password)
    cookie = fetch(box, HOTSPOT, f"/{code}", where=PHONE)[1].partition(";")[0]
    assert fetch(box, HOTSPOT, "/api/do", cookie, {"do": "sit", "name": "Ben"}, PHONE)[0] == 200

    box.machine.run(f"kill -KILL {box.service('MainPID')}")
    await_that(box, lambda: " ".join(box.log()).count("hotspot is up") > 1, "a second hotspot")
    view = await_that(box, lambda: fetch(box, HOTSPOT, "/api/view", cookie, None, PHONE), "a view")
    assert json.loads(view[2])["you"] == "Ben"

    open_phones(box)
    tap(box, "pass", "pass", "correct")
    await_that(box, lambda: not (running(box, "hotspot") or running(box, "web")), "both to end")
    assert "dreamglass" not in box.machine.run("nmcli -g NAME connection show")
