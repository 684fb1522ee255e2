"""The forms that begin games and the deeds that move them on, in the manner of `household`."""

import re
from contextlib import contextmanager

import msgspec

from tests.server.browsing import Form
from tests.server.folder import id_of, opened
from tests.server.household import Household

_SIDES = {"heroquest": "heroes", "advanced": "heroes", "warcry": "red"}


class Playing(Household):
    def __init__(self, data):
        super().__init__(data)
        self._begun = {}  # by a form's fields, its game
        self._logs = {}  # by a game's journal, what its table last showed

    def begin(self, form):
        def send(times):
            fields, key = form.fields, repr(sorted(form.fields.items()))
            reply, last = self.send(form, times), self.listed().get(self._begun.get(key))
            if reply.status_code != 303:
                assert self._has_excuse(fields, reply), reply.text[-3000:]
                return self.expect({})
            id_, changes = id_of(reply.headers["location"]), self.look()
            if last and (not last.content.is_over or self._has_led_on(last.content, fields)):
                assert id_ == self._begun[key], "a form has counted twice"
            game = self.seen.things[id_].content
            assert game.quest == fields.get("quest", game.quest)
            if id_ in self.things:
                assert id_ in self.listed() and not changes
                assert id_ == self._begun.get(key) or fields.get("party") or "after" in fields
            else:
                self._check_new(id_, game, fields, dict(changes))
            self._begun[key] = id_
            return self.accept(changes)

        return send

    def _check_new(self, id_, game, fields, changes):
        del changes[id_]
        if "length" in fields:
            assert changes.pop(id_of(game.quest)).kind == "quest"
        if "after" in fields and game.set_out:
            earlier = self.things[fields["after"]].content
            is_practice = _is_practice(earlier)
            assert game.set_out.deeds[: None if is_practice else -1] == earlier.set_out.deeds
            assert game.set_out.gold == (earlier.set_out.gold if is_practice else earlier.takings)
        elif fields.get("party"):
            assert game.set_out == self.things[fields["party"]].content.now
        elif game.set_out:
            assert not game.set_out.deeds
        if party := changes.pop(game.party, None):  # it had been deleted, or not worth keeping
            is_new = game.party not in self.things and party.content.now == game.set_out
            assert is_new or self.is_unbinned(game.party, party)
        assert not changes

    def _has_led_on(self, game, fields):
        """A second game would split the party."""
        party = self.listed().get(game.party)
        if not (party and "after" in fields) or _is_practice(game):
            return False
        now = party.content.now
        return now.deeds[:-1] == game.set_out.deeds and _is_result(now, game)

    def _has_excuse(self, fields, reply):
        """The form names what has been deleted or undone, or asks before a practice game."""
        named = re.findall(r"[0-9a-f]{16}", " ".join(v for k, v in fields.items() if k != "once"))
        if any(id_ not in self.listed() for id_ in named):
            return True
        if "after" in fields and not self.things[fields["after"]].content.is_over:
            return True
        return "the game is practice" in reply.text or "legal here" in reply.text

    @contextmanager
    def _table(self, id_):
        """It shows what it showed when it was left."""
        journal, player = self.things[id_].content.journal, self.house.sit(f"/games/{id_}")
        assert player.log == self._logs.get(journal, player.log)
        yield player
        player.socket.close()

    def _played(self, id_, player):
        """What else has changed."""
        changes, old = self.look(), self.things[id_]
        now = changes.pop(id_, old)
        assert (now.name, now.content.set_out) == (old.name, old.content.set_out)
        self.accept({id_: now})
        with self._table(id_) as again:
            self._logs[now.content.journal] = again.log
            assert again.log[-1:] == player.log[-1:]
        return changes

    def _deed(self, id_, player, kind, **fields):
        """Do it now. Its sending again, as a browser does on a new line, changes nothing."""
        fields |= {"id": f"deed-{next(self.serial)}"}
        if kind != "correct":
            fields["revision"] = player.catch_up().update["revision"]
        player.deed(kind, **fields)
        data = self.house.data

        def send(times):
            if id_ in self.listed() and data == self.house.data:
                with self._table(id_) as again:
                    for _ in range(times):
                        assert again.until("done", kind, **fields)["type"] == "done"
            self.expect({})

        return send

    def move(self, id_):
        journal = self.things[id_].content.journal
        with self._table(id_) as player:
            with opened(self.house.data, id_) as match:
                seat = match.to_act[0]
                if match.wanted:
                    kind, fields = "answer", {"answer": match.hint_answer(match.wanted)}
                else:
                    order = msgspec.to_builtins(match.hint(seat).action)
                    kind, fields = "give", {"seats": [seat], "order": order}
            again = self._deed(id_, player, kind, **fields)
        changes = self._played(id_, player)
        assert self.things[id_].content.journal != journal
        if player.update["ending"]:
            self._check_ending(id_, player.update["ending"], changes)
        else:
            assert not changes
        return again

    def _answer(self, id_):
        with opened(self.house.data, id_) as match:
            return match.hint_answer(match.wanted) if match.wanted else None

    def finish(self, id_, wins):
        """With gold that no other game has given."""
        with self._table(id_) as player:
            while (answer := self._answer(id_)) is not None:  # or the corrections would wait
                player.deed("answer", answer=answer)
            offered = player.until("corrections", "inspect")["choices"]
            for hero in [each for each in offered["figures"] if each["gold"] is not None][:1]:
                gift = {"type": "GiveGold", "figure": hero["id"], "gold": next(self.serial)}
                player.deed("correct", correction=gift)
            own = _SIDES[self.things[id_].content.ruleset]
            winner = next(e["key"] for e in offered["endings"] if (e["key"] == own) == wins)
            ending = {"type": "EndGame", "winner": winner or None}
            again = self._deed(id_, player, "correct", correction=ending)
        self._check_ending(id_, player.update["ending"], self._played(id_, player))
        return again

    def _check_ending(self, id_, ending, changes):
        game = self.things[id_].content
        assert game.is_over and len(changes) <= 1
        if not game.set_out or _is_practice(game):
            assert not changes
            return
        told = re.findall(r": ([\d,]+) gold", " ".join(ending["kept"]))
        assert game.takings == sum(int(gold.replace(",", "")) for gold in told)
        own = self.things.get(game.party)
        if own and own.content.now == game.set_out:
            assert [*changes] == [game.party]
        for party, now in changes.items():
            old = self.things.get(party)
            assert now.content.past >= (old.content.past if old else {now.content.now})
            assert not old or party == game.party
        self.accept(changes)
        if ending["won"]:
            pasts = [party.content.past for party in self.listed("party").values()]
            assert sum(any(_is_result(each, game) for each in past) for past in pasts) >= 1

    def undo(self, id_):
        """Its ending. The party gives its winnings back, unless it has gone on with them."""
        game = self.things[id_].content
        with self._table(id_) as player:
            again = self._deed(id_, player, "rewind", step="undo")
        changes = self._played(id_, player)
        assert not self.things[id_].content.is_over and len(changes) <= 1
        for party, now in changes.items():
            old = self.things[party].content
            lost = old.past - now.content.past if now else {old.now}
            assert len(lost) == 1 and _is_result(*lost, game)
            assert not now or now.content.now == game.set_out
        self.accept(changes)
        own, games = self.listed().get(game.party), self.listed("game").values()
        if own and _is_result(own.content.now, game):
            users = [g.content for g in games if g.content.party == game.party]
            now = own.content.now
            assert any(g.set_out == now or (g.is_over and _is_result(now, g)) for g in users)
        return again

    def onward(self, id_):
        """The forms under a finished game, as table/ending.js makes them."""
        with self._table(id_) as player:
            ending, after = player.update["ending"], {"after": id_}
        forms = [Form("/games", after)]
        if ending["next"]:
            forms.insert(0, Form("/games", after | {"quest": ending["next"]["ref"]}))
        if wish := ending["surprise"]:
            wish = {name: wish[name] for name in ("game", "length", "difficulty")}
            forms.append(Form("/surprise", after | wish))
        return forms, [f"/setup?after={id_}&quest={each['ref']}" for each in ending["others"]]


def _is_practice(game):
    won = (deed.quest for deed in game.set_out.deeds if deed.won)
    return game.ruleset == "heroquest" and game.quest in won


def _is_result(career, game):
    return (
        bool(career.deeds)
        and career.deeds[:-1] == game.set_out.deeds
        and (career.deeds[-1].quest, career.gold) == (game.quest, game.takings)
    )
