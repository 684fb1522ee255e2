"""Where the abilities of terrain, traps, doors and furniture can be set off."""

from collections.abc import Callable, Iterable, Iterator

from undercroft.core.content.effects import Effect
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.scenario.own_fixtures import SECTIONS
from undercroft.games.heroquest.scenario.survey import Survey, set_out
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.floor_verbs import Lift
from undercroft.space.grid import Mask, union


def sited(catalogue: Catalogue, effects: Iterable[Effect]) -> frozenset[str]:
    """The ids of those whose kinds stay where the map has them. The rest may turn up anywhere."""
    named = {getattr(each, "kind", None) for each in effects if not isinstance(each, Lift)}
    named |= {id_ for id_, kind in catalogue.terrain.items() if kind.is_moving}
    named |= {*catalogue.terrain} if "" in named else set()
    kinds = (kind for section in SECTIONS for kind in getattr(catalogue, section).values())
    return frozenset(
        it.id for kind in kinds if kind.id not in named for it in kind.abilities.values()
    )


def met(survey: Survey, reach: Mask, could_see: Callable[[Mask], bool]) -> Iterator[Ability]:
    """On one board, by heroes who can get so far. Monsters tread on whatever has been seen."""
    quest, catalogue, board = survey.quest, survey.catalogue, survey.board
    for piece in quest.pieces:
        for ability in catalogue.furniture[piece.kind].abilities.values():
            squares = survey.footprint(piece)
            near = {
                "chosen": set_out(catalogue, piece).approach,
                "broken": survey.edges.beside(squares),
                "search": union(map(board.area, board.points(squares))),
            }
            if (near[ability.when] | squares) & reach:
                yield ability
    for trap in quest.traps:
        held = catalogue.traps[trap.kind].abilities.values()
        if held and union(map(board.vicinity, (trap.at, *trap.also))) & reach:
            yield from held
    for door in quest.doors:
        if door.kind and board.mask(door.a, door.b) & reach:
            yield from catalogue.doors[door.kind].abilities.values()
    for patch in survey.patches:
        if patch.entry.abilities and could_see(patch.squares):
            yield from patch.entry.abilities.values()
