"""The owner's routes. A test walks this table, to see that each refuses a phone with no permit."""

from tornado.web import url

from device.web.owner.wifi import WifiHandler

ROUTES: list[url] = [
    url(r"/api/wifi", WifiHandler),
]
