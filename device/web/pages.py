"""The way in by the code, the pages, and the files that they load."""

import secrets
import time

from tornado.web import StaticFileHandler

from device.common.frame import HEIGHT
from device.decks import face_of
from device.games import GAMES
from device.render.sprite import Sprite, face, picture
from device.web import messages
from device.web.handler import COOKIE, POLICY, Handler, phone_of
from device.web.refusals import Refused

_COOKIE_S = 365 * 24 * 3600
_GOLD = "#f2c96b"


class PageHandler(Handler):
    """`/`, `/tv` and `/manage`. Their form sends the code back as `?code=`."""

    async def get(self, path: str) -> None:
        code = self.get_query_argument("code", None)
        if code is not None:
            await self.let_in(code)
            self.redirect(f"/{path}", status=303)
        elif self.phone:
            self.send_page(f"{path or 'index'}.html")
        else:
            self.send_page("code.html")

    async def let_in(self, typed: str) -> None:
        code = typed.upper()
        right = secrets.compare_digest(code.encode(), self.box.code.encode())
        if self.phone and right:
            return
        site, address, now = self.site, str(self.request.remote_ip), time.monotonic()
        # The right code must wait too, or its answer would stand out from the rest.
        if not (site.wrong_codes.has_left(address, now) and site.all_wrong_codes.has_left("", now)):
            raise Refused("too-many-codes")
        if not right:
            site.wrong_codes.spend(address, now)
            site.all_wrong_codes.spend("", now)
            raise Refused("wrong-code")
        if not site.joins.spend(address, now):
            raise Refused("too-many-codes")
        cookie = secrets.token_urlsafe(24)
        await self.box.ask(address, {"is": "admit", "phone": phone_of(cookie), "code": code})
        await self.box.saved()
        # Under Strict, a second scan of the code would come with no cookie, and lose the seat.
        terms = f"Max-Age={_COOKIE_S}; Path=/; HttpOnly; SameSite=Lax"
        self.set_header("Set-Cookie", f"{COOKIE}={cookie}; {terms}")

    def send_page(self, name: str, fault: str = "") -> None:
        # Before Safari 15.4, connect-src 'self' does not cover a WebSocket.
        self.set_header("Content-Security-Policy", f"{POLICY} ws://{self.request.host}")
        folders = [spec.folder.name for spec in GAMES.values()]
        language = messages.tag(self.language)
        self.write(self.render_string(name, language=language, games=folders, fault=fault))

    def refuse(self, refusal: Refused) -> None:
        if refusal.code == "wrong-host":
            super().refuse(refusal)
        else:
            self.send_page("code.html", refusal.sentence(self.language))


class CodeLinkHandler(PageHandler):
    """The link in the QR code."""

    async def get(self, path: str) -> None:
        if self.get_query_argument("code", None) is not None:
            await super().get("")
            return
        await self.let_in(path)
        self.send_page("index.html")


class FileHandler(Handler, StaticFileHandler):
    def set_extra_headers(self, path: str) -> None:
        self.allow_caching()


class MessagesHandler(Handler):
    def get(self) -> None:
        self.set_header("Vary", "Accept-Language")
        self.send_cacheable(messages.script(self.language), "text/javascript; charset=utf-8")


class PictureHandler(Handler):
    def get(self, id: str) -> None:
        self.send_art(picture(id))

    def send_art(self, art: Sprite | None) -> None:
        if art is None:
            raise Refused("not-found")
        squares = "".join(
            f"M{x} {y}h1v1h-1z"
            for y in range(art.height)
            for x in range(art.width)
            if art.bits >> x * HEIGHT + y & 1
        )
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {art.width} {art.height}" '
            f'shape-rendering="crispEdges"><path fill="{_GOLD}" d="{squares}"/></svg>'
        )
        self.send_cacheable(svg.encode(), "image/svg+xml")


class FaceHandler(PictureHandler):
    def get(self, emotion: str) -> None:
        id = face_of(emotion)
        self.send_art(face(id) if id else None)


class NotFoundHandler(Handler):
    async def prepare(self) -> None:
        await super().prepare()
        raise Refused("not-found")
