"""Games played straight into a data folder, with no table between."""

from contextlib import closing, contextmanager

from undercroft import games
from undercroft.core.match.attempt import Asked
from undercroft.core.match.match import Match
from undercroft.games.heroquest import actions as do
from undercroft.server.data.store import Store


def id_of(path):
    return path.rpartition("/")[2]


@contextmanager
def opened(data, game):
    with closing(Store(data).open_game(id_of(game))) as save:
        yield Match(games.ruleset(save.label.ruleset), save)


def rest(match):
    while match.advance() is not None:
        pass


def play_on(match, inputs):
    """People do as the hints say, and every real die shows its first face."""
    for _ in range(inputs):
        rest(match)
        wanted = match.wanted
        if isinstance(wanted, Asked):
            match.answer(wanted.seat, match.hint_answer(wanted))
        elif wanted:
            match.enter_dice(wanted.seat, wanted.die.faces[:1] * wanted.count)
        elif not match.outcome:
            match.command(match.to_act[:1], match.hint(match.to_act[0]).action)


def slay_and_leave(data, game):
    """Win a quest like `quests.KEEPER` with the Barbarian, who buys nothing."""
    with opened(data, game) as match:
        if match.state.known.shopping:
            match.command(["barbarian"], do.Ready())
        while monsters := match.state.known.monsters:
            rest(match)
            is_spent = match.state.known.turn.acted
            attack = do.Attack(target=monsters[0].id, weapon="broadsword")
            match.command(["barbarian"], do.EndTurn() if is_spent else attack)
        match.command(["barbarian"], do.Leave())
        assert match.outcome.winner == "heroes"
