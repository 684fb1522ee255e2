"""A host's forms, and what each may do to his belongings whenever it is sent, however often.

Each method takes a form from a page as it is now, and returns the sending of it, which checks all
that follows. `times` is how many copies are sent at once.
"""

import tomllib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from functools import partial
from itertools import count

from tests.server.belongings import PLACES, Belongings, Thing, unnamed
from tests.server.browsing import Page
from tests.server.editing import Tab
from tests.server.folder import id_of
from tests.server.house import House


def at_once(send, times):
    with ThreadPoolExecutor(times) as clicks:
        replies = list(clicks.map(lambda _: send(), range(times)))
    assert all(reply.status_code < 500 for reply in replies)
    return sorted(replies, key=lambda reply: reply.status_code)


class Household:
    def __init__(self, data):
        self.house = House(data, seeds=count(1).__next__)
        self.site, self.serial = self.house.site, count(1)
        self.things = {}  # by id, the oldest first
        self._deletions = Counter()  # by id
        self.look()

    def listed(self, kind=""):
        return {i: t for i, t in self.things.items() if kind in ("", t.kind) and not t.is_binned}

    def look(self):
        """What differs from all that has been acknowledged, by id. None is a thing that is gone."""
        self.seen = Belongings(self.house)
        found = self.seen.things
        new = sorted(found.keys() - self.things.keys(), key=lambda id_: found[id_][:2])
        return {i: found.get(i) for i in (*self.things, *new) if found.get(i) != self.things.get(i)}

    def accept(self, changes):
        self.things = {id_: thing for id_, thing in (self.things | changes).items() if thing}

    def expect(self, changes):
        assert self.look() == {i: t for i, t in changes.items() if t != self.things.get(i)}
        self.accept(changes)

    def is_unbinned(self, id_, now):
        """It has come back as it was. A party may be given a number, to tell it from another."""
        old = self.things.get(id_)
        if not (old and now and old.is_binned):
            return False
        is_named = now.name == old.name or (old.kind == "party" and now.name.startswith(old.name))
        return is_named and now == old._replace(name=now.name, is_binned=False)

    def send(self, form, times):
        replies = at_once(partial(form.send, self.site), times)
        assert len({(each.status_code, each.headers.get("location")) for each in replies}) == 1
        return replies[0]

    def _card(self, id_, deed):
        return self.seen.front.form(f"/{PLACES[self.things[id_].kind]}/{id_}/{deed}")

    def _is_taken(self, name, id_):
        return any(t.name == name and i != id_ for i, t in self.listed("warband").items())

    def rename(self, id_):
        name = f"Name {next(self.serial)}"
        form = self._card(id_, "rename").filled({"name": name})

        def send(times):
            replies = at_once(partial(form.send, self.site), times)
            if replies[0].status_code == 303:
                self.expect({id_: self.things[id_]._replace(name=name)})
                assert replies[-1].status_code == 303, "it was done, and yet refused"
            else:
                assert id_ not in self.listed() or self._is_taken(name, id_)
                self.expect({})

        return send

    def delete(self, id_):
        form = self._card(id_, "remove")

        def send(times):
            assert self.send(form, times).status_code == 303
            self._deletions[id_] += id_ in self.listed()
            thing = self.things.get(id_)
            self.expect({id_: thing and thing._replace(is_binned=True)})

        return send

    def restore(self, id_):
        form = self.seen.bin.form(f"/bin/.*/{id_}/restore")

        def send(times):
            assert self.send(form, times).status_code == (303 if id_ in self.things else 404)
            changes = self.look()
            if id_ in self.things and id_ not in self.listed():
                assert [*changes] == [id_] and self.is_unbinned(id_, changes[id_])
            else:
                assert not changes
            self.accept(changes)

        return send

    def purge(self, id_):
        form = self.seen.bin.form(f"/bin/.*/{id_}/purge")

        def send(times):
            assert self.send(form, times).status_code == 303
            self.expect({} if id_ in self.listed() else {id_: None})

        return send

    def empty_the_bin(self):
        form = self.seen.bin.form("/bin/empty")
        shown = {i: (self._deletions[i], t) for i, t in self.things.items() if t.is_binned}

        def send(times):
            assert self.send(form, times).status_code == 303
            same = [id_ for id_, (n, _) in shown.items() if self._deletions[id_] == n]
            self.expect({id_: None for id_ in same if id_ not in self.listed()})

        return send

    def go_back(self, party, choose):
        """To one of the party's other states."""
        past = sorted(
            self.things[party].content.past, key=lambda each: (len(each.deeds), each.gold)
        )
        then = choose([each for each in past if each != self.things[party].content.now])
        form = Page(self.site, f"/parties/{party}/states").form(f".*/{then.state}")

        def send(times):
            status, thing = self.send(form, times).status_code, self.things.get(party)
            is_kept = thing and then in thing.content.past
            assert status == (303 if is_kept else 404)
            gone_back = is_kept and thing._replace(content=thing.content._replace(now=then))
            self.expect({party: gone_back} if is_kept else {})

        return send

    def build(self, force, button, more):
        """From a built-in warband or one's own, with so many of its last fighter."""
        form = Page(self.site, f"/builder/warcry?force={force}").form("/builder/.*", do=button)
        fighter = [k for k, n in form.fields.items() if k.startswith("count.") and n != "0"][-1]
        name = f"Band {next(self.serial)}"
        form = form.filled({"name": name, fighter: str(more)})
        text = form.filled({"do": "download"}).send(self.site).text
        assert tomllib.loads(text)["name"] == name
        saved, shown = Thing("warband", name, unnamed(text)), self.things.get(force)
        own = force if shown else ""

        def send(times):
            nonlocal own
            reply = self.send(form, times)
            if reply.status_code != 303:
                assert self._is_taken(name, own) and f'value="{name}"' in reply.text
                return self.expect({})
            changes, old = self.look(), self.things.get(own)
            own = own or next(iter(changes))
            others = [thing for id_, thing in changes.items() if id_ != own]
            assert self.seen.things[own] == saved
            if old and old[:3] not in (saved[:3], shown and shown[:3]):  # another tab's work
                assert old[:3] in [thing[:3] for thing in self.seen.things.values()]
                assert others in ([], [old._replace(is_binned=True)])
            else:
                assert not others
            return self.accept(changes)

        return send

    def edit(self, form):
        """Open the editor, and write a story."""
        story = f"Story {next(self.serial)}."
        tab = Tab(self.site, form.send(self.site).headers["location"])
        id_ = id_of(tab.path)
        self.expect({})
        shown = self.things.get(id_)

        def send(times):
            old = self.things.get(id_)
            reply = at_once(lambda: copy(tab).send("set", path="story", value=story), times)[0]
            if reply.status_code != 200:
                assert old != shown, reply.text
                return self.expect({})
            text = reply.json()["text"]
            saved = Thing("quest", tomllib.loads(text)["name"], unnamed(text))
            assert story in text and old in (shown, saved), "another tab's work is overwritten"
            return self.expect({id_: saved})

        return send

    def drop(self, file, contents):
        """Import a file that holds those things. Nothing is overwritten, and nothing doubled."""

        def send(times):
            for reply in at_once(partial(self.site.post, "/library?name=a", content=file), times):
                assert reply.status_code == 201, reply.text
            old, changes = dict(self.things), self.look()
            wanted = Counter(map(_essence, contents))
            lacking = wanted - Counter(_essence(t) for t in old.values() if _is_in(t, contents))
            for id_, now in changes.items():
                assert now and not now.is_binned
                if now.kind == "party":
                    assert id_ in self._parties_in(contents) or id_ not in old
                    assert id_ not in old or now.content.past >= old[id_].content.past
                elif id_ in old:
                    assert self.is_unbinned(id_, now) and _essence(now) in wanted
                else:
                    assert lacking[_essence(now)] > 0, f"{now.name} is doubled"
                    lacking[_essence(now)] -= 1
            self.accept(changes)
            assert wanted.keys() <= {_essence(t) for t in self.listed().values()} | {None}
            pasts = [party.content.past for party in self.listed("party").values()]
            for party in (each for each in contents if each.kind == "party"):
                assert any(party.content.past <= past for past in pasts)
            new = [t.content.now for i, t in changes.items() if t.kind == "party" and i not in old]
            known = [t.content.past for t in old.values() if t.kind == "party"]
            assert not any(now.deeds[1:] and now in past for now in new for past in known)

        return send

    def _parties_in(self, contents):
        """Those here that have shared a state with a party or a game in the file."""
        games = [each.content for each in contents if each.kind == "game"]
        states = {s for each in contents if each.kind == "party" for s in each.content.past}
        states |= {game.set_out for game in games}
        parties = {i: t.content for i, t in self.things.items() if t.kind == "party"}
        return {game.party for game in games} | {i for i, p in parties.items() if p.past & states}

    def export(self, id_):
        thing = self.things[id_]
        if thing.kind == "game":
            assert f"/games/{id_}/export" in self.seen.front.links
            reply = self.site.get(f"/games/{id_}/export")
        elif thing.kind == "quest":
            reply = self.site.get(f"/export/toml?quest=library/{id_}")
        else:
            page = Page(self.site, f"/builder/warcry?force={id_}")
            reply = page.form("/builder/.*", do="download").send(self.site)
            thing = thing._replace(content=unnamed(reply.text))
        return self.drop(reply.raise_for_status().content, [thing])

    def back_up(self):
        file = self.site.get("/backup").raise_for_status().content
        return self.drop(file, [*self.listed().values()])

    def move_to(self, data):
        """By a backup, to a folder that has nothing. Play goes on there."""
        send, left = self.back_up(), Counter(self.listed().values())
        self.house.halt()
        self.house.data, self.things = data, {}
        self.house.start()
        send(1)
        assert Counter(self.things.values()) == left


def _essence(thing):
    """What an import must bring, whatever has been renamed."""
    if thing.kind == "game":
        return thing.content.quest, thing.content.journal
    return None if thing.kind == "party" else thing.content


def _is_in(thing, contents):
    return any((each.name, _essence(each)) == (thing.name, _essence(thing)) for each in contents)
