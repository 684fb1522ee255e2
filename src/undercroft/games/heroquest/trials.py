"""A fight in one hall, round a pack's hero, monster, hireling, item or spell."""

from collections import Counter
from itertools import cycle, islice
from typing import Any

from undercroft.core.content.pack import Source
from undercroft.core.content.trials import BOT, Bout, Trial, Trials, in_full, laid_over
from undercroft.core.engine.game import Setup
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import listed
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import HeroKind, MonsterKind
from undercroft.games.heroquest.scenario import schema
from undercroft.games.heroquest.state import HEROES_SIDE, MASTER, MASTER_SIDE
from undercroft.games.heroquest.state.loadout import Loadout
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.games.heroquest.vocabulary.quest_figures import AddAlly

_WIDTH, _DEPTH = 14, 7
# Three squares apart, so that large monsters fit; the nearest to the heroes first.
_PLACES = [(x, y) for x in (6, 9, 12) for y in (3, 0, 5)] + [(x, 2) for x in (7, 10, 13)]
_MORE_PLACES = [(x, y) for x in (8, 11) for y in (1, 4, 6)]
_USUAL_FOES, _COMMON_KINDS = 3, 5


def fight(catalogue: Catalogue, bout: Bout) -> Trial:
    section, entry, model, size, is_left_out = bout
    sources, base = list(catalogue.packs[1:]), Catalogue.of()
    heroes = list(base.heroes)
    is_hired = section == "hirelings" and not is_left_out
    joins = (AddAlly(name=entry.name, hireling=entry.id),) if is_hired else ()
    if section == "monsters":
        foes = [entry] * (size or max(1, min(_USUAL_FOES, 4 // entry.body)))
        party = heroes if size else heroes[:: len(heroes) - 1]
    else:
        common = [catalogue.monsters[kind] for kind in islice(base.monsters, _COMMON_KINDS)]
        foes = list(islice(cycle(common), size or _USUAL_FOES))
        hero = entry if section == "heroes" else _bearer(catalogue, bout)
        taken = (hero.id, model and model.id)
        party = [hero.id, next(each for each in heroes if each not in taken)]
        if section in ("items", "spells"):
            sources.append(_equipping(catalogue, hero, section, entry.id))
    quest = schema.Quest(
        version=schema.VERSION,
        game="heroquest",
        name=entry.name,
        sources=tuple(sources),
        options=("heroes_first",),
        plan=("A" * _WIDTH + "\n") * _DEPTH,
        starts=(schema.Start(squares=((1, 3), (1, 2), (1, 4), (0, 3))),),
        triggers=(schema.Trigger(when="start", effects=joins),) if joins else (),
        goals=(schema.Goal(kind="clear"),),
        monsters=tuple(map(_placed, [catalogue] * len(foes), foes, [*_PLACES, *_MORE_PLACES])),
    )
    names = listed(
        [*(catalogue.heroes[each].noun() for each in party), entry.noun() if is_hired else ""]
    )
    kinds = listed(kind.noun("counted", count) for kind, count in Counter(foes).items())
    return Trial(
        quest,
        Setup(dict.fromkeys([*party, MASTER], BOT), answers={"spells": "suggested"}),
        MASTER_SIDE if section == "monsters" else HEROES_SIDE,
        tuple(party if section == "monsters" else party[:1]),  # a person's hero goes first
        f"{names} against {kinds}",
        "The monsters" if section == "monsters" else "The heroes",
    )


def _placed(catalogue: Catalogue, kind: Any, at: tuple[int, int]) -> schema.Monster:
    known = (*(catalogue.spell(each, False) for each in kind.spells), *kind.abilities.values())
    escapes = any(each.does(verbs.Escape) for each in known)
    return schema.Monster(kind=kind.id, at=at, escape=(_WIDTH - 1, _DEPTH - 1) if escapes else None)


def _bearer(catalogue: Catalogue, bout: Bout) -> HeroKind:
    """A spell goes to the best caster, and an item to the first who can use it and its model."""
    heroes = list(catalogue.heroes.values())
    if bout.section == "hirelings":
        return heroes[0]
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
    old, *items = map(in_full, (hero.id, *hero.items, id_))
    has = {"items": items} if section == "items" else {"spells": items[-1:], "groups": []}
    bearer = {"like": old, "replaces": old, **has}
    return laid_over(catalogue, "heroquest", {"heroes": {"bearer": bearer}})


def _strength(entry: Any) -> float:
    """Of a monster: the blows that it deals in the time that it lasts."""
    if not isinstance(entry, MonsterKind):
        return 1
    return max(entry.attack, 1) * entry.attacks * entry.body * (1 + entry.defend / 4)


TRIALS = Trials(
    sections=("heroes", "monsters", "items", "spells", "hirelings"),
    additions=("hirelings",),
    strength=_strength,
    fight=fight,
    sizes=range(1, len(_PLACES) + len(_MORE_PLACES) + 1),
    games=200,
)
