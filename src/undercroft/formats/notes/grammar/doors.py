"""Doors and switches, ways from place to place, and rules for a room or the whole quest."""

from dataclasses import replace
from typing import Any

from undercroft.formats.notes.happenings import (
    ANYONE,
    HERE,
    Barred,
    Doorway,
    Forbids,
    Linked,
    Notices,
    Opens,
    Sent,
    Swings,
    Travels,
    Uses,
)
from undercroft.formats.notes.meanings import Idle, Meaning, Ware, Where, Who
from undercroft.formats.parsing.parser import Parts, Unclear


def _letter(parts: Parts) -> str:
    return next((each.letter for each in parts.all(Where) if each.letter), "")


def doorway(parts: Parts) -> Doorway:
    word = parts.leaves("DOOR", "SECRET_DOOR")[0].word
    is_many = parts.has("ALL", "EACH") or parts.number() > 1 or word.ending in ("s", "en")
    return Doorway(_letter(parts), parts.has("SECRET_DOOR"), is_many, parts.has("ALL", "EACH"))


def opens(parts: Parts) -> Opens:
    return Opens(parts.the(Doorway), parts.one(Who) or ANYONE, parts.has("TRY"))


def tries(parts: Parts) -> Opens:
    return Opens(parts.one(Doorway) or Doorway(), is_a_try=True)


def key_is_at(parts: Parts) -> Barred:
    return key_at(parts)


def switched(parts: Parts) -> list[Meaning]:
    return [Uses("switch", letter=_letter(parts)), swings(parts)]


def swings(parts: Parts) -> Swings:
    door = parts.one(Doorway) or Doorway()
    how: Any = "open" if parts.has("OPEN") else "unlock" if parts.has("UNLOCK") else "reveal"
    if parts.has("SHUT", "NOT"):
        how = "stay"
    if how == "reveal" and not door.is_secret:
        raise Unclear
    return Swings(door, how)


def false(parts: Parts) -> Barred:
    word = parts.words[-1] if not parts.has("DOOR") else parts.leaves("DOOR")[0].word
    named = Doorway(is_many=word.ending in ("s", "en")) if parts.has("DOOR") else None
    return Barred(parts.one(Doorway) or named, "false")


def locked(parts: Parts) -> Barred:
    return Barred(parts.one(Doorway), "locked")


def shut(parts: Parts) -> Barred:
    return Barred(parts.one(Doorway), "shut")


def opened_by(parts: Parts) -> list[Meaning]:
    door = parts.one(Doorway) or Doorway()
    return [
        Barred(parts.one(Doorway), "locked"),
        Uses("switch", letter=_letter(parts)),
        Swings(door, "open"),
    ]


def unfindable(parts: Parts) -> Barred:
    return Barred(parts.one(Doorway), "hidden")


def keyed(parts: Parts) -> Barred:
    return replace(parts.the(Barred), door=parts.one(Doorway))


def key_at(parts: Parts) -> Barred:
    end = next(n for n, word in enumerate(parts.words) if "KEY" in word.senses) + 1
    name = Parts([], parts.words[:end]).written
    return Barred(None, "key", Ware("thing", name=name, sort="key"), _letter(parts))


def linked(parts: Parts) -> Linked:
    return Linked(_letter(parts))


def travels(parts: Parts) -> Travels:
    return Travels()


def sent(parts: Parts) -> Sent:
    to = "start" if parts.has("BEGINNING") else _letter(parts)
    if not to and not parts.has("OTHER_ONE"):
        raise Unclear
    return Sent(to, parts.one(Who) or ANYONE)


def forbids(parts: Parts) -> Forbids:
    who, where = parts.one(Who) or ANYONE, parts.one(Where) or HERE
    if who.hero or who.but or where.piece or where.letter:
        raise Unclear
    return Forbids("search" if parts.has("TREASURE") else "spells", where, parts.has("QUEST"))


def notices(parts: Parts) -> Notices:
    return Notices()


def aside(parts: Parts) -> Idle:
    return Idle()
