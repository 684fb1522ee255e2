"""Events as triggers, and deeds as effects. Another family registers its own with these two."""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from undercroft.core.content.effects import SetFlag
from undercroft.core.content.story import Say
from undercroft.formats.notes import goods
from undercroft.formats.notes import happenings as h
from undercroft.formats.notes.episodes import Says
from undercroft.formats.notes.meanings import Meaning, Unplayable, Ware, Who
from undercroft.formats.notes.spots import Spot, sides, steps
from undercroft.formats.printed import BASE
from undercroft.games.heroquest.scenario.schema import Trigger
from undercroft.games.heroquest.vocabulary.ability import AnyEffect, If
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.lasting import GiveStatus
from undercroft.games.heroquest.vocabulary.quest_figures import Give, Pay, Teleport
from undercroft.games.heroquest.vocabulary.quest_map import Open, Reveal, Unlock
from undercroft.games.heroquest.vocabulary.quest_story import DrawCard
from undercroft.games.heroquest.vocabulary.skills import MindDamage, MindHeal
from undercroft.games.heroquest.vocabulary.verbs import (
    Damage,
    Heal,
    Recall,
    StopTurn,
    Strike,
    Wander,
)

Effects = tuple[AnyEffect, ...]

THROW = "throw"  # the flag that holds a secret die
_MOST_DRAWS = 4  # of scrolls
_SEARCHES: dict[str, Any] = {"treasure": "search", "doors": "search-doors", "traps": "search-traps"}


@singledispatch
def occasion(event: Meaning, spot: Spot) -> Trigger | None:
    """With no effects yet. None, like Unplayable, leaves the words to the table."""
    return None


@singledispatch
def effects(deed: Meaning, spot: Spot) -> Effects | None:
    return None


def only(who: Who, spot: Spot) -> tuple[Condition, ...]:
    """What the hero who sets a trigger off must be."""
    if who.monsters_too or (who.kind in ("party", "room") and not who.is_each):
        raise Unplayable
    if who.hero not in ("", spot.solo):
        return (Condition(hero=who.hero),)
    return (Condition(hero=who.but, not_=True),) if who.but else ()


def _on(who: Who, spot: Spot) -> str:
    if who.but or who.monsters_too:
        raise Unplayable
    if who.hero not in ("", spot.solo):
        return BASE.heroes[who.hero].name
    if who.kind in ("party", "room"):
        return who.kind
    return "room" if who.is_plural else "target"


@occasion.register
def _searches(event: h.Searches, spot: Spot) -> Trigger:
    at, is_each = spot.named(event.where.letter).at, event.who.kind == "party"
    when = _SEARCHES[event.sought]
    return Trigger(when=when, at=(at,), if_=only(event.who, spot), repeat=is_each)


@occasion.register
def _comes(event: h.Comes, spot: Spot) -> Trigger:
    place, who = spot.named(event.where.letter), event.who
    at = tuple(place.marks) if event.when in ("enter", "step") else place.squares(place.area)
    if event.when == "step" and who.kind == "party" and not who.is_each:
        return Trigger(when="step", at=at, last=True)
    return Trigger(
        when=event.when, at=at or (place.at,), if_=only(who, spot), repeat=event.is_repeated
    )


@occasion.register
def _opens(event: h.Opens, spot: Spot) -> Trigger:
    return Trigger(when="open", at=sides(spot.doors(event.door)), if_=only(event.who, spot))


@occasion.register
def _slain(event: h.Slain, spot: Spot) -> Trigger | None:
    monsters = spot.site.quest.monsters
    if event.name:
        meant = [
            it for it in monsters if it.name and it.name.casefold().endswith(event.name.casefold())
        ]
    else:
        meant = [it for it in monsters if spot.holds(it.at) and event.kind in ("", it.kind)]
    if not event.is_many and meant[1:]:
        meant = [it for it in meant if it.letter == spot.letter or steps(it.at, spot.at) <= 1]
    if not meant or (meant[1:] and not event.is_many):
        return None
    return Trigger(when="death", at=tuple(each.at for each in meant))


@effects.register
def _says(deed: Says, spot: Spot) -> Effects:
    return (Say(text=deed.text.strip()),)


@effects.register(h.Passes)
@effects.register(h.Reads)
@effects.register(h.Notices)
def _nothing(deed: Meaning, spot: Spot) -> Effects:
    return ()


@effects.register
def _finds(deed: h.Finds, spot: Spot) -> Effects:
    is_each = deed.who.kind == "party" and deed.who.is_each
    return _handed(deed.wares, "party" if is_each else "target", spot)


@effects.register
def _gets(deed: h.Gets, spot: Spot) -> Effects:
    on = _on(deed.who, spot)
    is_shared = on in ("party", "room") and not deed.who.is_each
    return _handed(deed.wares, "target" if is_shared else on, spot)


def _handed(given: Sequence[Ware], on: str, spot: Spot) -> Effects:
    plain = goods.gathered(filter(goods.is_plain, given))
    found: list[AnyEffect] = [Pay(amount=plain.gold, on=on)] if plain.gold else []
    found += (Give(item=item, on=on) for item in spot.site.items(plain, spot.letter))
    for ware in (each for each in given if not goods.is_plain(each)):
        if ware.dice:
            found += _by_dice(ware, on)
        elif ware.count <= _MOST_DRAWS:
            ids = spot.site.items(goods.gathered(goods.deck(ware)), spot.letter)
            found += table([(Give(item=each, on=on),) for each in ids]) * ware.count
        else:
            raise Unplayable
    return tuple(found)


def _by_dice(ware: Ware, on: str) -> Effects:
    if not ware.dice or ware.dice.kind == "combat" or ware.dice.count > 6 or ware.count > 1000:
        raise Unplayable
    return table([(Pay(amount=ware.count * n, on=on),) for n in range(1, 7)]) * ware.dice.count


def table(rows: Sequence[Effects]) -> Effects:
    """One of them, each as likely as the next."""
    found: list[AnyEffect] = [SetFlag(flag=THROW, roll=len(rows))]
    start = 0
    for end in range(1, len(rows) + 1):
        if end == len(rows) or rows[end] != rows[start]:
            test = Condition(flag=THROW, above=start, below=end + 1)
            test = Condition(flag=THROW, is_=end) if end == start + 1 else test
            found += [If(if_=(test,), then=rows[start])] if rows[start] else []
            start = end
    if any(isinstance(each, SetFlag) and each.flag == THROW for row in rows for each in row):
        raise Unplayable  # the second throw would overwrite the first
    return tuple(found)


@effects.register
def _hurts(deed: h.Hurts, spot: Spot) -> Effects | None:
    on = _on(deed.who, spot)
    if deed.is_per_skull:
        return None
    if deed.points:
        kind = MindDamage if deed.points.stat == "mind" else Damage
        return (kind(amount=deed.points.count, on=on),)
    assert deed.dice
    if deed.dice.kind == "combat":
        return ((Strike if deed.is_defended else Damage)(dice=deed.dice.count, on=on),)
    return (
        table([(Damage(amount=n, on=on),) for n in range(1, 7)]) if deed.dice.count == 1 else None
    )


@effects.register
def _heals(deed: h.Heals, spot: Spot) -> Effects:
    on = _on(deed.who, spot)
    if deed.points.stat == "mind":
        return (MindHeal(amount=deed.points.count, on=on),)
    return (Heal(dice=deed.dice, on=on) if deed.dice else Heal(amount=deed.points.count, on=on),)


@effects.register
def _befalls(deed: h.Befalls, spot: Spot) -> Effects | None:
    on = _on(deed.who, spot)
    alone: dict[str, AnyEffect] = {"wander": Wander(), "card": DrawCard(), "end-turn": StopTurn()}
    if deed.what in alone:
        return (alone[deed.what],) if on == "target" else None
    return (GiveStatus(id=deed.what, on=on),)


@effects.register
def _pays(deed: h.Pays, spot: Spot) -> Effects | None:
    return (
        (Pay(amount=-deed.gold, on=_on(deed.who, spot)),) if deed.gold < goods.MOST_GOLD else None
    )


@effects.register
def _swings(deed: h.Swings, spot: Spot) -> Effects | None:
    verb: Any = {"open": Open, "unlock": Unlock, "reveal": Reveal}.get(deed.how)
    return verb and tuple(verb(at=(door.a, door.b)) for door in spot.doors(deed.door))


@effects.register
def _sent(deed: h.Sent, spot: Spot) -> Effects | None:
    on = _on(deed.who, spot)
    if deed.to == "start":
        return (Recall(on=on),)
    ends = [at for each in spot.lettered(deed.to) if each is not spot for at in each.marks]
    is_floor = spot.site.quest.board.mask(*ends) & spot.site.survey.floor
    return (Teleport(to=ends[0], on=on),) if len(ends) == 1 and is_floor else None
