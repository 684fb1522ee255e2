from typing import get_args, get_type_hints

import pytest
from msgspec.structs import replace

from tests.advanced.base import CATALOGUE, HAZARDS, MONSTERS, SPELLS, STATUSES, TABLES, TRAPS
from tests.art import art_ids
from tests.english import english
from tests.pseudo import Pseudo, english_in
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import BASE_PACK
from undercroft.games.advanced.scene import log, names, shapes
from undercroft.games.advanced.state import Who

ANN, MOTH = Who("hero-1", "Ann", "hero"), Who("warrior-1", "", "monster", "warrior")
HERE = shapes.square_at((0, 0), 0)
ART = art_ids(BASE_PACK / "art.svg")


GRASK = replace(MONSTERS["warlord"], id="boss", name="Grask the Red")
WITH_GRASK = CATALOGUE.with_own({"monsters": {"boss": GRASK}})
# What each deed or roll is about, if not an item.
THINGS = {
    "uses": "pool", "clears": "rats", "searches": "north", "rolled-up": "elf", "chooses": "wizard",
    "trains": "ws", "learns": "flight", "cured": "lost-leg", "hires": "sergeant", "spot": "gas",
    "disarm": "gas",
}  # fmt: skip


def line(event):
    return english(log.line(WITH_GRASK, event))


def kinds(event, field):
    return get_args(get_type_hints(event)[field])


def every_kind():
    for table in TABLES.values():
        for result in table.rows.values():
            yield ev.TableRolled(table.id, (12,) * table.dice, result, ANN)
    yield ev.TableRolled("wanderers", (1,), "")
    for purpose in get_args(ev.Purpose):
        for passed in (True, False):
            yield ev.Tested(
                ANN, purpose, 5, 5, False, passed, target=MOTH, thing=THINGS.get(purpose, "rope")
            )
    for trap in TRAPS:
        yield from (ev.Trapped(ANN, trap, stage, (HERE,)) for stage in kinds(ev.Trapped, "stage"))
    yield from (ev.Did(ANN, what, THINGS.get(what, "rope"), 2) for what in kinds(ev.Did, "what"))
    used = [each for each in HAZARDS.values() if each.works not in ("table", "wanderers")]
    yield from (ev.Did(ANN, "uses", hazard.id) for hazard in used)
    yield from (ev.Counted(ANN, what, 4, 2) for what in kinds(ev.Counted, "what"))
    yield from (ev.Fell(ANN, how) for how in kinds(ev.Fell, "how"))
    yield from (ev.Met((MOTH, MOTH), how) for how in kinds(ev.Met, "how"))
    yield from (
        ev.Laid(what, HERE, "dead-end" if what == "passage" else "lair", doors=2)
        for what in kinds(ev.Laid, "what")
    )
    yield from (ev.StatusGained(ANN, kind, 3) for kind in STATUSES)
    yield from (ev.SpellCast(ANN, spell, MOTH) for spell in SPELLS)
    yield from (ev.CounterPlayed(counter, ANN) for counter in names.COUNTERS)


def test_every_kind_of_event_and_every_tables_result_is_a_sentence():
    for event in every_kind():
        said = line(event)
        assert said.text[0].isupper(), event
        assert said.text.endswith((".", "!")), event
        assert not {"{", "_"} & set(said.text), event
        assert english_in(Pseudo().text(log.line(CATALOGUE, event).text)) == [], event
        assert "any-" not in said.text, event
        assert {face for side in said.dice for face in side} <= ART, event


def blow(face, needed, theirs, own, **more):
    reasons = (ev.Reason("base", 7), ev.Reason("target-ws", theirs), ev.Reason("own-ws", -own))
    return ev.Tested(ANN, "hit", face, needed, False, face >= needed, reasons, MOTH, **more)


@pytest.mark.parametrize(
    ("event", "text", "detail"),
    [
        (
            blow(4, 5, 6, 8),
            "Ann misses the Wickmoth Raider.",
            "Needs 5 or more: 7 + 6 (target's Weapon Skill) - 8 (own Weapon Skill).",
        ),
        (
            blow(12, 10, 9, 2, special="critical", free=True),
            "Ann hits the Wickmoth Raider with a free attack: a critical hit!",
            "Needs 10 or more: 7 + 9 (target's Weapon Skill) - 2 (own Weapon Skill),"
            " but never more than 10.",
        ),
        (
            ev.Tested(ANN, "leap", 3, 6, True, True, (ev.Reason("stat", 6, "sp"),)),
            "Ann leaps the pit.",
            "Needs 6 or less: Speed 6.",
        ),
        (ev.Tested(ANN, "pit", 9, 9, False, True), "Ann lands badly.", "Hurt on 9 or more."),
        (
            ev.DamageRolled(MOTH, (12, 3, 7), 7, 2),
            "Damage to the Wickmoth Raider: 2 Wounds.",
            "Each die needs 7 or more: Toughness 7. Each 12 adds a die.",
        ),
        (
            ev.Found("chest", 20, (("arrow", 6), ("chain", 1))),
            "The chest holds 20 gold, six arrows and a suit of chain armour.",
            "",
        ),
        (
            ev.Met((MOTH, MOTH, Who("boss-1", "", "monster", "boss")), "found"),
            "Grask the Red and two Wickmoth Raiders wait here.",
            "",
        ),
    ],
)
def test_a_line_says_what_happened_and_what_was_needed(event, text, detail):
    said = line(event)
    assert (said.text, said.detail.replace("\N{MINUS SIGN}", "-")) == (text, detail)


def test_the_dice_that_wound_are_lit():
    assert line(ev.DamageRolled(MOTH, (12, 3, 7), 7, 2)).dice == (
        ("d12-12-lit", "d12-3", "d12-7-lit"),
    )
    assert line(ev.DamageRolled(MOTH, (12, 11), 14, 1)).dice == (("d12-12-lit", "d12-11"),)


def test_routine_rolls_are_quiet_and_dangers_are_not():
    rolls = [("solo-turn", "nothing"), ("passage-end", "dead-end"), ("solo-turn", "trap")]
    tones = [line(ev.TableRolled(table, (1,), result)).tone for table, result in rolls]
    assert tones == ["quiet", "quiet", "foe"]


def test_a_template_is_animated_over_its_squares():
    cue = line(ev.SpellCast(ANN, "flames-of-death", squares=(HERE, HERE + 1))).cue
    assert (cue.kind, cue.actor, cue.points) == ("blast", "hero-1", ((0.5, 0.5), (1.5, 0.5)))


def test_the_log_says_how_a_dead_heros_body_and_goods_are_lost():
    assert "loses them for good" in line(ev.Fell(ANN, "slain")).detail
    assert "with their goods" in line(ev.CombatEnded(True)).detail
    assert not line(ev.Fell(MOTH, "slain")).detail and not line(ev.CombatEnded(False)).detail
