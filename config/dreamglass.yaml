# Dreamglass settings. Every value here is the default, so your own file needs only what differs.
#
# On a Pi this is dreamglass/dreamglass.yaml on the SD card's boot drive, and any text editor
# will do. The box reads it when it starts, and shows any mistake with its line number.
# What you choose on the box itself holds until you next change that setting here.

# For a ready-made HAT, write waveshare-oled-hat or adafruit-oled-bonnet. That sets the buttons
# and the display, but for any value below that you change.
board: auto           # auto knows a HAT when one of its keys is pressed at the first start

# Pins are GPIO (BCM) numbers, not places on the header. Each button joins its pin to ground.
buttons:
  pass: 17            # the left button, on header pin 11
  guess: 27           # the middle button, on header pin 13
  correct: 22         # the right button, on header pin 15

# A 128x64 OLED.
display:
  driver: auto        # ssd1306, sh1106, ssd1309 or ssd1315; auto leaves it to the box's own test
  bus: i2c            # i2c for a panel with 4 pins, spi for one with 7
  address: auto       # I2C only: 0x3C or 0x3D; auto tries both
  rotate: 0           # 180 if the picture is upside down
  brightness: 80      # percent
  dc: 24              # SPI only: the panel's DC wire, on header pin 18
  reset: 25           # SPI only: the panel's RES wire, on header pin 22
  i2c_reset: none     # 25 for the RES wire of a 7-pin panel that was converted to I2C

buzzer:
  pin: 12             # on header pin 32
  kind: passive       # passive plays tunes, active has one pitch; none if there is no buzzer
  active_high: true   # false for an active module that sounds while its pin is low

# The same sounds through a speaker.
speaker:
  enabled: auto       # auto takes a USB speaker; on takes an amplifier, the jack or HDMI too
  volume: 70          # percent

sound: on             # off silences the buzzer and the speaker

language: en          # en, fr, de, es or it, for the screens and the box's own cards

phones: off           # on opens the table's page to phones on your network
country:              # two letters, such as GB or US; for Wi-Fi. The box asks if it needs to know.

players: []           # names to pick from, such as [Ana, Ben, Cy]; up to 24 characters each

# A length runs from 5 s to 60 min. Write it like 2:00, 90 s or 1.5 min.
when_i_dream:
  night: 2:00         # how long the dreamer has to guess
  clue_clock: off     # on names each giver in turn, with five seconds for a clue

twenty_dreams:
  timer: off          # for each telling: off, on (2:00) or a length
