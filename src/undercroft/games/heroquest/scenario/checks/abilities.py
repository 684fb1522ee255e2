"""A quest's breeds and things are held to all that a pack's entries are."""

from collections.abc import Iterator

from undercroft.core.content import loops, references
from undercroft.core.files.problems import BadInput, Problem
from undercroft.core.files.text import unknown
from undercroft.draw import expansion_art, symbols
from undercroft.games.heroquest.catalogue import BASE_PACK
from undercroft.games.heroquest.scenario.checks.problems import error, numbered
from undercroft.games.heroquest.scenario.content import packs_of
from undercroft.games.heroquest.scenario.own_fixtures import SECTIONS
from undercroft.games.heroquest.scenario.schema import Quest


def check(quest: Quest) -> Iterator[Problem]:
    catalogue = quest.catalogue
    own = [
        *references.abilities_in(quest.breeds, "breeds"),
        *references.abilities_in(quest.things, "things"),
        *references.abilities_in(quest.monsters, "monsters"),
        *(
            found
            for where, board in numbered("boards", quest.boards)
            for found in references.abilities_in(board.monsters, f"{where}, monsters")
        ),
    ]
    for where, breed in numbered("breeds", quest.breeds):
        if breed.art and breed.art not in (arts := _arts(quest)):
            yield error(f"{where}, art", unknown("picture", breed.art, arts))
    for section, (key, _) in SECTIONS.items():
        own += references.abilities_in(getattr(quest, key), key)
        for where, kind in numbered(key, getattr(quest, key)):
            if kind.art and kind.art not in (arts := _arts(quest)):
                yield error(f"{where}, art", unknown("picture", kind.art, arts))
            yield from (error(where, it) for it in getattr(catalogue, section)[kind.id].check())
    yield from (error(where, cause) for where, ability in own for cause in ability.check())
    for where, thing in numbered("things", quest.things):
        yield from (error(where, cause) for cause in catalogue.items[thing.id].check())
    if own:
        try:
            loops.expect_none([*own, *packs_of(quest).abilities.items()])
        except BadInput as loop:
            yield loop.problem


def _arts(quest: Quest) -> list[str]:
    """Those that a page of this quest can draw."""
    packs = packs_of(quest)
    on = [each.head.id for each in packs.packs]
    ours = (art for it in packs.expansions() if it.id in on for art in expansion_art.drawings(it))
    return [*symbols.ids(BASE_PACK / "art.svg"), *ours, *(it.art for it in packs.of_packs())]
