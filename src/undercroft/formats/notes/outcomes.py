"""A run of deeds, rolls and conditions as effects."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from undercroft.core.content.story import Say
from undercroft.formats.notes import goods, language
from undercroft.formats.notes import happenings as h
from undercroft.formats.notes.meanings import Check, Dice, Idle, Meaning, Points, Unplayable
from undercroft.formats.notes.spots import Spot
from undercroft.formats.notes.staging import Effects, effects, table
from undercroft.games.heroquest.vocabulary.ability import AnyEffect, Ask, If
from undercroft.games.heroquest.vocabulary.conditions import Condition

Branch = tuple[Check, list[Meaning]]

_SKULL = h.Shows(frozenset({1, 2, 3}), are_symbols=True)


def resolved(steps: Sequence[Meaning]) -> list[Meaning]:
    """With what is said of a find taken into the find itself."""
    found: list[Meaning] = []
    for step in steps:
        if isinstance(step, h.Power | h.Proves):
            _amend(found, step)
        elif isinstance(step, h.Unhurt):
            found = [_at_full_body(each) for each in found]
        elif isinstance(step, h.Vanishes):
            _take_back(found)
        elif not isinstance(step, Idle):
            found.append(step)
    return found


def _at_full_body(step: Meaning) -> Meaning:
    is_body = isinstance(step, h.Beats) and step.stat == "body"
    return replace(step, stat="full-body") if isinstance(step, h.Beats) and is_body else step


def _take_back(steps: list[Meaning]) -> None:
    found = [(n, each) for n, each in enumerate(steps) if isinstance(each, h.Finds)]
    if len(found) != 1 or len(found[0][1].wares) != 1:
        raise Unplayable
    steps[found[0][0]] = h.Notices()


def _amend(steps: list[Meaning], said: h.Power | h.Proves) -> None:
    for index, step in reversed(list(enumerate(steps))):
        if not isinstance(step, h.Finds | h.Gets):
            continue
        for place, ware in reversed(list(enumerate(step.wares))):
            if isinstance(said, h.Power):
                new = goods.empowered(ware, said)
            else:
                is_vague = ware.kind == "thing" and said.ware.count in (1, ware.count)
                count = said.ware.count if said.ware.kind == "gold" else ware.count
                new = replace(said.ware, count=count) if is_vague else None
            if new:
                steps[index] = replace(
                    step, wares=(*step.wares[:place], new, *step.wares[place + 1 :])
                )
                return
    raise Unplayable


def carried_out(steps: Sequence[Meaning], spot: Spot) -> Effects:
    found: list[AnyEffect] = []
    for index, step in enumerate(steps):
        rest = steps[index + 1 :]
        if isinstance(step, h.Rolls):
            return (*found, *_rolled(step, rest, spot))
        if isinstance(step, h.Carries):
            return (*found, _either(_carrying(step, spot), branches(steps[index:]), spot))
        if isinstance(step, h.Uses):
            if not (then := carried_out(rest, spot)):
                raise Unplayable
            question = language.lexicons(spot.language)[0].questions.get(step.act)
            return (*found, *((Ask(text=question, yes=then),) if question else then))
        if (more := effects(step, spot)) is None:
            raise Unplayable
        for effect in more:
            if found and isinstance(found[-1], Say) and isinstance(effect, Say):
                effect = Say(text=f"{found.pop().text} {effect.text}")  # type: ignore[union-attr]
            found.append(effect)
    return tuple(found)


def branches(steps: Sequence[Meaning]) -> list[Branch]:
    """Each condition governs all up to the next."""
    found: list[Branch] = []
    for step in steps:
        if isinstance(step, Check):
            found.append((step, []))
        elif not found:
            raise Unplayable
        else:
            found[-1][1].append(step)
    return found


def _rolled(roll: h.Rolls, rest: Sequence[Meaning], spot: Spot) -> Effects:
    if rest and isinstance(hurt := rest[0], h.Hurts) and hurt.is_per_skull:
        if hurt.points != Points(1) or roll.dice.kind == "red":
            raise Unplayable
        who = roll.who if hurt.who.kind == "it" else hurt.who
        return carried_out([h.Hurts(None, who, Dice(roll.dice.count, "combat")), *rest[1:]], spot)
    if roll.dice in (Dice(), Dice(1, "combat")) and [*rest] == [_SKULL, h.Hurts(Points())]:
        return carried_out([h.Hurts(None, roll.who, Dice(1, "combat"))], spot)
    arms = branches(rest)
    if not arms or roll.who.kind in ("party", "room") or not all(deeds for _, deeds in arms):
        raise Unplayable
    if all(isinstance(check, h.Otherwise) for check, _ in arms[1:]) and (
        test := condition(roll.dice, arms[0][0], may_be_secret=False)
    ):
        return (_either(test, arms, spot),)
    if roll.dice.count > 2:
        raise Unplayable
    totals = sorted(map(sum, product(range(1, 7), repeat=roll.dice.count)))
    rows: dict[int, Effects] = {}
    for check, deeds in arms:
        faces = _faces(check, roll.dice, {*totals}, {*rows})
        rows |= dict.fromkeys(faces, carried_out(deeds, spot))
    return table([rows.get(total, ()) for total in totals])


def _faces(check: Check, dice: Dice, possible: set[int], taken: set[int]) -> set[int]:
    if isinstance(check, h.Otherwise) and taken:
        return possible - taken
    if not isinstance(check, h.Shows) or not _fits(check, dice) or check.faces & taken:
        raise Unplayable
    if not check.faces & possible or (check.are_symbols and dice.count * check.count > 1):
        raise Unplayable
    return possible & check.faces


def _fits(shows: h.Shows, dice: Dice) -> bool:
    return dice.kind in ("", "combat" if shows.are_symbols else "red")


def condition(dice: Dice, check: Check, may_be_secret: bool = True) -> Condition | None:
    """The roll and its test as one, where the vocabulary has that."""
    if isinstance(check, h.Beats) and dice.count == 2 and dice.kind != "combat":
        stat: Any = check.stat
        return Condition(beats=stat, above=-check.or_equals)
    if not isinstance(check, h.Shows) or not _fits(check, dice):
        return None
    if check.are_symbols and check.faces == _SKULL.faces and check.count <= dice.count:
        return Condition(skulls=dice.count, above=check.count - 1 or None)
    faces = sorted(check.faces & {*range(1, 7)})
    if (
        may_be_secret
        and dice.count == check.count == 1
        and faces
        and faces[-1] - faces[0] < len(faces)
    ):
        return Condition(roll=6, above=faces[0] - 1, below=faces[-1] + 1)
    return None


def _carrying(check: h.Carries, spot: Spot) -> Condition:
    ware = check.ware
    item = ware.item if ware.kind == "item" else spot.site.found(ware.name, "")
    if not item:
        raise Unplayable
    return Condition(carries=item, not_=not check.does)


def _either(test: Condition, arms: list[Branch], spot: Spot) -> If:
    if arms[2:] or not arms[0][1] or any(not isinstance(it, h.Otherwise) for it, _ in arms[1:]):
        raise Unplayable
    else_ = carried_out(arms[1][1], spot) if arms[1:] else ()
    return If(if_=(test,), then=carried_out(arms[0][1], spot), else_=else_)
