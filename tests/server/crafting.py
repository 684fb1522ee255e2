"""The workshop, driven over its routes."""

import base64
import io
import json
from html import unescape

from PIL import Image


def photo(colour="teal", size=(400, 300)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return file.getvalue()


class Tab:
    def __init__(self, site, game="heroquest", name="Fen Folk", path=""):
        self.site = site
        self.path = path or site.post("/workshop", data={"game": game, "name": name}).url.path
        self.view = site.post(self.path, json={}).json()

    @property
    def work(self):
        return json.loads(self.view["text"])

    @property
    def at(self):
        return self.view["looking"]["section"]

    @property
    def entry(self):
        section, key = self.at.split(".")
        return self.work["entries"][section][key]

    @property
    def shown(self):
        return unescape(self.view["panel"])

    def ask(self, **asked):
        asked = {key: self.view[key] for key in ("revision", "looking")} | asked
        reply = self.site.post(
            self.path, json=asked | {"held": {"game": "", "text": self.view["text"]}}
        )
        self.view = reply.json() if "revision" in reply.json() else self.view
        return reply.json()

    def turn(self, page):
        self.ask(looking={"section": page})
        return self

    def refusal(self, do, **edit):
        return self.ask(edit={"do": do, **edit})["refusal"]

    def do(self, do, **edit):
        assert not (refusal := self.refusal(do, **edit)), refusal
        return self

    def make(self, section, name="", **how):
        return self.do("make", section=section, name=name, **how)

    def set(self, key, value):
        return self.do("set", path=f"{self.at}.{key}", value=str(value))

    def add(self, key, value=""):
        return self.do("add", path=f"{self.at}.{key}", value=value)

    def upload(self, content, name="me.png"):
        content = base64.b64encode(content).decode()
        return self.refusal("picture", path=self.at, name=name, content=content)
