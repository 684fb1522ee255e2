"""Where to put a monster that wanders in, is summoned or escapes, when squares tie (HQ-FAQ-8)."""

from msgspec.structs import replace

from undercroft.core.engine.table import Question
from undercroft.games.heroquest.bots.master import danger
from undercroft.games.heroquest.bots.master.battle import Battle, steps
from undercroft.games.heroquest.rules.routes import FAR
from undercroft.space.grid import Square, mask_of


def place(battle: Battle, question: Question) -> str:
    squares = [int(answer) for answer in question.answers]

    def from_heroes(square: Square) -> int:
        count = steps(battle.approach, 1 << square)
        return FAR if count is None else count

    if question.rule == "HQ-CHAOS-4":
        return str(max(squares, key=from_heroes))
    squares = [square for square in squares if not battle.pits >> square & 1] or squares
    if not (searcher := battle.known.hero(question.about[0])):
        return str(min(squares, key=from_heroes))  # a screen for the summoner
    # It strikes the searcher from any of these; the fewer others can strike back, the better.
    newcomer = replace(battle.wanderer, at=searcher.at)
    risks = danger.dangers(battle, newcomer, mask_of(squares))
    return str(min(squares, key=lambda square: (risks[square], _open_sides(battle, square))))


def _open_sides(battle: Battle, square: Square) -> int:
    return (battle.beside(1 << square) & battle.ground).bit_count()
