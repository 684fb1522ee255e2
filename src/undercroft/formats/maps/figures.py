"""What is left to do for an import's monsters, once the notes have had their say."""

from msgspec.structs import replace

from undercroft.formats.bestiary import RANGES, Breeds
from undercroft.formats.report import Report
from undercroft.formats.stand_ins import FROM_THE_NOTES, STAND_IN, described
from undercroft.games.heroquest.scenario import large, layout
from undercroft.games.heroquest.scenario.schema import Breed, Monster, Quest


def settled(quest: Quest, drawn: Breeds, report: Report) -> Quest:
    """A breed whose numbers the notes gave is no longer for a pack to claim."""
    breeds = tuple(_confessed(each, drawn, report) for each in quest.breeds)
    first, *others = map(_with_room, layout.boards(quest))
    boards = (replace(it, monsters=own) for it, own in zip(quest.boards, others, strict=True))
    return replace(quest, breeds=breeds, monsters=first, boards=tuple(boards))


def _confessed(breed: Breed, drawn: Breeds, report: Report) -> Breed:
    if not (usual := drawn.breeds.get(breed.id)):
        return breed
    numbers = {key: getattr(breed, key) for key in RANGES}
    is_given = any(number != getattr(usual, key) for key, number in numbers.items())
    where = f"{drawn.places[breed.id]}: {described(breed)}"
    report.warn(where, FROM_THE_NOTES if is_given else STAND_IN)
    return replace(breed, icon="") if is_given else breed


def _with_room(board: Quest) -> tuple[Monster, ...]:
    """A large one turns to fit; with no room at all, it takes one square."""
    for change in ({"facing": None}, {"large": False}):
        cramped = {n for n, tail in large.tails(board, board).items() if tail is None}
        monsters = (
            replace(m, **change) if n in cramped else m for n, m in enumerate(board.monsters)
        )
        board = replace(board, monsters=tuple(monsters)) if cramped else board
    return board.monsters
