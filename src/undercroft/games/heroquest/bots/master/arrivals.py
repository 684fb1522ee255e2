"""Where to put a monster that wanders in, is summoned or escapes, when squares tie (HQ-FAQ-8)."""

from undercroft.core.engine.table import Question
from undercroft.games.heroquest.bots.master import danger
from undercroft.games.heroquest.bots.master.battle import Battle, steps
from undercroft.games.heroquest.catalogue import CHAOS_SPELLS
from undercroft.games.heroquest.rules.routes import FAR
from undercroft.games.heroquest.scenario.spawning import ordinary
from undercroft.space.grid import Square, mask_of

_ESCAPES = [spell.rule for spell in CHAOS_SPELLS.values() if spell.escapes]


def place(battle: Battle, question: Question) -> str:
    squares = [int(answer) for answer in question.answers]

    def from_heroes(square: Square) -> int:
        count = steps(battle.approach, 1 << square)
        return FAR if count is None else count

    if question.rule in _ESCAPES:
        return str(max(squares, key=from_heroes))
    squares = [square for square in squares if not battle.pits >> square & 1] or squares
    if not (searcher := battle.known.hero(question.about[0])):
        return str(min(squares, key=from_heroes))  # a screen for the summoner
    # It strikes the searcher from any of these; the fewer others can strike back, the better.
    risks = danger.dangers(battle, ordinary("orc", searcher.at), mask_of(squares))
    return str(min(squares, key=lambda square: (risks[square], _open_sides(battle, square))))


def _open_sides(battle: Battle, square: Square) -> int:
    return (battle.beside(1 << square) & battle.ground).bit_count()
