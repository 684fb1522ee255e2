"""The editor, driven over its routes or with no server."""

import tomllib

from undercroft import games
from undercroft.core.files.document import dotted
from undercroft.core.screen.palette import Spot
from undercroft.server.editor import drafts, edits

HEAD = 'version = 1\ngame = "heroquest"\nname = "Test"\n'
STAIRS = 'pieces = [{ kind = "stairs", at = [1, 1] }]\n'
_NEW = {"game": "heroquest"}


class Tab:
    def __init__(self, site, path="", **form):
        self.site = site
        url = site.get(path).url if path else site.post("/editor", data=form or _NEW).url
        self.path, self.address = url.path, url.raw_path.decode()
        self.ref = self.path.replace("/editor", "library")
        self.view = site.post(self.address, json={}).json()

    def ask(self, before="", **asked):
        game = tomllib.loads(self.view["text"])["game"]
        asked |= {key: self.view[key] for key in ("revision", "looking")}
        asked["held"] = {"game": game, "text": self.view["text"], "before": before}
        reply = self.site.post(self.address, json=asked)
        self.view = reply.json() if "revision" in reply.json() else self.view
        return reply

    def send(self, do, **edit):
        return self.ask(edit={"do": do, **edit})

    def use(self, tool, *points):
        return self.send("use", tool=tool, spots=[{"at": at} for at in points])


class Bench:
    """Edits with no server."""

    def __init__(self, game="heroquest", text=""):
        ruleset = games.ruleset(game)
        self.draft = drafts.read(game, text or ruleset.scenarios.write(ruleset.palette.blank()))

    def do(self, edit):
        outline = self.draft.outline()
        made = edits.apply(outline, self.draft.scenario, edit, 1)
        self.draft = self.draft.changed(outline.document)
        return dotted(made)

    def use(self, tool, *points):
        return self.do(edits.Use(tool, tuple(Spot(at[:2], *at[2:]) for at in points)))

    @property
    def it(self):
        return self.draft.scenario

    @property
    def errors(self):
        return [each.message for each in self.draft.problems if each.level == "error"]
