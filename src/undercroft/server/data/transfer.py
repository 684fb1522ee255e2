"""Taking a game out of the data folder as one file, and bringing one in."""

from contextlib import closing, suppress
from functools import partial
from typing import NamedTuple

from undercroft.core.files.problems import BadInput
from undercroft.core.match import version1
from undercroft.formats import packing, saved_game
from undercroft.formats.opening import MAX_BYTES
from undercroft.formats.saved_game import MAX_TEXT, Banner, OpenedGame, Title
from undercroft.server.data.folder import locked
from undercroft.server.data.parties import Parties
from undercroft.server.data.party import Party, copies_of
from undercroft.server.data.save import Label
from undercroft.server.data.store import Store, fit_name, new_id


class Imported(NamedTuple):
    game: str
    was_listed: bool


def export(store: Store, game: str) -> tuple[str, bytes]:
    """The game's name, and the file."""
    banner = None
    with suppress(BadInput):  # the heroes are in the game itself
        parties = Parties(store)
        if outing := parties.outing(game):
            party = outing.before
            banner = Banner(party.id, (parties.stored(party.id) or party).name, party.deeds)
    label, data = written(store, game, banner)
    if len(data) > MAX_BYTES:  # or it could not be brought back
        raise packing.too_large(f"{MAX_BYTES >> 20} MB")
    return label.name, data


def written(store: Store, game: str, banner: Banner | None = None) -> tuple[Label, bytes]:
    """As it stood at one moment, though a table may be writing to it."""
    with closing(store.open_game(game, deleted_too=True)) as save:
        label, journal = save.copy()
    title = Title(label.ruleset, label.quest, label.name[:MAX_TEXT], banner)
    return label, saved_game.write(title, journal)


def import_game(store: Store, opened: OpenedGame) -> Imported:
    """A game that is here already, at the very same point, is not stored again."""
    title, match, parties = opened.title, opened.match, Parties(store)
    with locked(store.folder):
        game = twin(store, opened) or new_id()
        was_listed = store.has_game(game)
        if (banner := title.party) and match.ruleset.campaign:
            name, (scenario, setup) = fit_name(banner.name, "A party"), match.content()
            party = Party(banner.id, title.game, name, banner.deeds, setup, "", copies_of(scenario))
            with suppress(BadInput):  # the front page says why, and the game holds its heroes
                if parties.outing(game):
                    parties.recall(game)
                else:
                    parties.enlist(game, party)
        label = Label(title.game, title.quest, fit_name(title.name, "A game")).of(match)
        store.restore_game(store.keep_game(label, opened.journal, game))
    with suppress(BadInput):
        parties.settle(game)
    return Imported(game, was_listed)


def twin(store: Store, opened: OpenedGame) -> str:
    """The game here, listed or else in the bin, that is the same record for record."""
    text = partial(saved_game.write, opened.title)
    for game in [*store.game_ids(), *store.deleted_games()]:
        with suppress(BadInput), closing(store.open_game(game, deleted_too=True)) as save:
            if save.label.ruleset != opened.title.game:
                continue
            journal = version1.upgraded(save.ruleset, save)
            if journal.head() == opened.journal.head() and text(journal) == text(opened.journal):
                return game
    return ""
