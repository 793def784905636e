"""The owner's routes. A test walks this table, to see that each refuses a phone with no permit."""

from tornado.web import url

ROUTES: list[url] = []
