"""A fight in one hall, round a pack's hero, monster, item or spell."""

from collections import Counter
from itertools import cycle, islice
from typing import Any

import tomli_w

from undercroft.core.content.pack import BASE, FORMAT, HEAD_FILE, Source
from undercroft.core.content.trials import BOT, Bout, Trial, Trials
from undercroft.core.engine.game import Setup
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import listed
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import HeroKind
from undercroft.games.heroquest.scenario import schema
from undercroft.games.heroquest.state import HEROES_SIDE, MASTER, MASTER_SIDE
from undercroft.games.heroquest.state.loadout import Loadout
from undercroft.games.heroquest.vocabulary import verbs

_WIDTH, _DEPTH = 14, 7
# Three squares apart, so that large monsters fit; the nearest to the heroes first.
_PLACES = [(x, y) for x in (6, 9, 12) for y in (3, 0, 5)] + [(x, 2) for x in (7, 10, 13)]
_MORE_PLACES = [(x, y) for x in (8, 11) for y in (1, 4, 6)]
_USUAL_FOES, _COMMON_KINDS = 3, 5


def fight(catalogue: Catalogue, bout: Bout) -> Trial:
    section, entry, model, size = bout
    sources, base = list(catalogue.packs[1:]), Catalogue.of()
    heroes = list(base.heroes)
    if section == "monsters":
        foes = [entry] * (size or max(1, min(_USUAL_FOES, 4 // entry.body)))
        party = heroes if size else heroes[:: len(heroes) - 1]
    else:
        common = [catalogue.monsters[kind] for kind in islice(base.monsters, _COMMON_KINDS)]
        foes = list(islice(cycle(common), size or _USUAL_FOES))
        hero = entry if section == "heroes" else _bearer(catalogue, bout)
        taken = (hero.id, model.id)
        party = [hero.id, next(each for each in heroes if each not in taken)]
        if section != "heroes":
            sources.append(_equipping(catalogue, hero, section, entry.id))
    quest = schema.Quest(
        version=schema.VERSION,
        game="heroquest",
        name=entry.name,
        sources=tuple(sources),
        options=("heroes_first",),
        plan=("A" * _WIDTH + "\n") * _DEPTH,
        starts=(schema.Start(squares=((1, 3), (1, 2), (1, 4), (0, 3))),),
        goals=(schema.Goal(kind="clear"),),
        monsters=tuple(map(_placed, [catalogue] * len(foes), foes, [*_PLACES, *_MORE_PLACES])),
    )
    names = listed(catalogue.heroes[each].noun() for each in party)
    kinds = listed(kind.noun("counted", count) for kind, count in Counter(foes).items())
    return Trial(
        quest,
        Setup(dict.fromkeys([*party, MASTER], BOT), answers={"spells": "suggested"}),
        MASTER_SIDE if section == "monsters" else HEROES_SIDE,
        tuple(party),
        f"{names} against {kinds}",
    )


def _placed(catalogue: Catalogue, kind: Any, at: tuple[int, int]) -> schema.Monster:
    known = (*(catalogue.spell(each, False) for each in kind.spells), *kind.abilities.values())
    escapes = any(each.does(verbs.Escape) for each in known)
    return schema.Monster(kind=kind.id, at=at, escape=(_WIDTH - 1, _DEPTH - 1) if escapes else None)


def _bearer(catalogue: Catalogue, bout: Bout) -> HeroKind:
    """A spell goes to the best caster, and an item to the first who can use it and its model."""
    heroes = list(catalogue.heroes.values())
    if bout.section == "spells":
        return max(heroes, key=lambda each: len(each.groups))
    for items in ((bout.entry, bout.model), (bout.entry,)):
        for hero in sorted(heroes, key=lambda each: _blow(catalogue, each)):
            if all(map(Loadout(catalogue, hero, (), ()).can_use, items)):
                return hero
    raise BadInput(bout.entry.name, "no hero can use it")


def _blow(catalogue: Catalogue, hero: HeroKind) -> int:
    """A new weapon shows best in the hands of whoever has the worst."""
    return max((catalogue.items[each].attack for each in hero.items), default=0)


def _equipping(catalogue: Catalogue, hero: HeroKind, section: str, id_: str) -> Source:
    """A pack that gives it to him. A caster has that one spell alone, so that he casts it."""
    in_full = [each if ":" in each else f"{BASE}:{each}" for each in (hero.id, *hero.items, id_)]
    has = {"items": in_full[1:]} if section == "items" else {"spells": in_full[-1:], "groups": []}
    pack = {
        "kind": "pack",
        "format": FORMAT,
        "game": "heroquest",
        "id": "trial-gear",
        "name": "Trial",
        "needs": [each.head.id for each in catalogue.packs[1:]],
        "heroes": {"bearer": {"like": in_full[0], "replaces": in_full[0], **has}},
    }
    return Source(((HEAD_FILE, tomli_w.dumps(pack)),))


TRIALS = Trials(
    sections=("heroes", "monsters", "items", "spells"),
    fight=fight,
    sizes=range(1, len(_PLACES) + len(_MORE_PLACES) + 1),
    games=200,
)
