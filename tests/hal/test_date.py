import time

import pytest

from device.hal.date import known_date

PI = {"proc/device-tree/model": "Raspberry Pi 5 Model B Rev 1.0\0"}
RTC = "sys/class/rtc/rtc0/since_epoch"


@pytest.mark.parametrize(
    ("files", "known"),
    [
        pytest.param({}, True, id="a laptop"),
        pytest.param(PI, False, id="a Pi on its own"),
        pytest.param({**PI, "run/systemd/timesync/synchronized": ""}, True, id="synchronised"),
        pytest.param({**PI, RTC: "{now}\n"}, True, id="an RTC"),
        pytest.param({**PI, RTC: "31\n"}, False, id="an RTC with no battery"),
    ],
)
def test_the_date_is_given_only_when_it_can_be_trusted(tmp_path, files, known):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text.format(now=int(time.time())))
    date = known_date(tmp_path)
    assert (date is not None and date.tzinfo is not None) == known
