"""What the first release wrote, as today's."""

import json

import msgspec

from tests.advanced.base import CATALOGUE
from tests.advanced.position import position
from tests.english import english
from undercroft.games.advanced import campaign
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import Use
from undercroft.games.advanced.orders import marching
from undercroft.games.advanced.ruleset import RULESET
from undercroft.games.advanced.state import State

STATS = {"ws": 7, "bs": 4, "s": 6, "t": 8, "sp": 6, "br": 7, "int": 5, "w": 3}
HEAD = 'version = 1\ngame = "advanced"\nname = "Old"\n'


def test_a_monsters_flags_become_traits_and_a_witch_still_steals():
    stats = ", ".join(f"{key} = {value}" for key, value in STATS.items())
    text = f'monsters.witch = {{ {stats}, dice = 1, "Long Reach" = "TRUE", sentry = false }}'
    assert RULESET.scenarios.read(HEAD + text).monsters["witch"].traits == ("long-reach", "thief")


def said(old):
    event = msgspec.convert(RULESET.version1.event(old, CATALOGUE), ev.AnyEvent)
    line = english(RULESET.screen.words(event))
    return line.text, line.detail.replace("\N{MINUS SIGN}", "-")


def test_events_lose_their_english():
    roll = {"type": "Tested", "who": ["sergeant-9", "Sergeant 2", "follower"], "purpose": "spot"}
    roll |= {"face": 3, "needed": 10, "under": False, "passed": False, "thing": "poison-dart"}
    assert said(roll | {"reasons": [["poison dart", 9], ["the rogue", 1]]}) == (
        "The Sergeant 2 does not spot the poison dart trap.",
        "Needs 10 or more: 9 (poison dart) + 1 (the rogue).",
    )
    who = ["goblin-archer-4", "Goblin Archer", "monster"]
    gained = {"type": "EffectGained", "who": who, "kind": "choking", "turns": 3}
    assert said(gained)[0] == "The Goblin Archer is choking for 3 turns."


def test_a_party_keeps_its_lost_limbs_and_its_henchmen():
    common = {"seat": "hero-1", "stats": STATS | {"fate": 2}, "wounds": 3}
    hero = {"id": "hero-1", "role": "hero", "kind": "elf", "name": "Ann", "calling": "warrior"}
    hero |= {"effects": [{"kind": "lost-hand", "since": 4}], "gear": {"wand-of-choke": 2}}
    man = {"id": "man-at-arms-3", "role": "follower", "kind": "man-at-arms"}
    man |= {"name": "Man-at-arms 2", "profile": STATS | {"name": "Man-at-arms", "dice": 4}}
    text = json.dumps({"version": 1, "models": [hero | common, man | common]})
    ann, second = english(RULESET.campaign.members(text))
    assert (ann.hurts, ann.gear, second.name) == (
        ("Lost a hand",),
        {"Wand of Choke": 2},
        "Man-at-arms 2",
    )
    assert campaign.read(CATALOGUE, text).models[0].has("one-handed")


def test_a_finished_game_leaves_the_very_party_that_it_left():
    """The server knows a party's past by a digest of this text."""
    hero = {"id": "hero-1", "seat": "hero-1", "role": "hero", "kind": "elf", "name": "Ann"}
    hero |= {"stats": STATS | {"fate": 2}, "wounds": 3}
    there = hero | {"at": 9, "go": {}, "gear": {"quest-treasure": 1}, "calling": "warrior"}
    home = hero | {"go": {}, "gold": 30, "calling": "warrior", "visit": ["victor"]}
    old = msgspec.to_builtins(position("H.").state)
    old["known"] |= {"party": [there | {"stored": 30}], "leader": "hero-1", "serial": 7}
    old["known"]["outcome"] = {"winner": "heroes", "reason": "quest"}
    state = msgspec.json.decode(json.dumps(RULESET.version1.state(old, CATALOGUE)), type=State)
    party = {"version": 1, "models": [home], "leader": "hero-1", "serial": 7}
    assert campaign.carry(state) == json.dumps(party, separators=(",", ":"))


def test_a_march_on_a_hazard_still_knows_that_nothing_has_changed():
    """Its order holds a digest of its goal. These are the ones that the first release made."""
    for kind, more, digest in (
        ("pool", {}, "5f833d1f83ec"),
        ("rogue", {}, "1544a53aff41"),
        ("trap", {"trap": "blocks"}, "60dd5cc3dad4"),
    ):
        game = position("H.... ..... .....").add(kind, (3, 1), **more)
        assert marching.news(game.known, Use("hero-1", game.feature((3, 1)).id)) == digest
