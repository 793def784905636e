"""gpiozero and luma as their tutorials use them: redraw a counter on each release."""

from signal import pause

from gpiozero import Button
from luma.core.interface.serial import i2c
from luma.core.render import canvas
from luma.oled.device import ssd1306


def main():
    device = ssd1306(i2c(port=1, address=0x3C))
    buttons = [Button(pin) for pin in (17, 27, 22)]
    count = 0

    def redraw():
        with canvas(device) as draw:
            draw.text((10, 20), f"Count: {count}", fill="white")

    def released():
        nonlocal count
        count += 1
        redraw()

    for button in buttons:
        button.when_released = released
    redraw()
    pause()
