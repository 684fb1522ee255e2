"""Taking a game out of the data folder as one file, and bringing one in."""

from contextlib import closing, suppress
from functools import partial

from msgspec.structs import replace

from undercroft.core.problems import BadInput
from undercroft.formats import packing, saved_game
from undercroft.formats.opening import MAX_BYTES
from undercroft.formats.saved_game import MAX_TEXT, Banner, OpenedGame, Title
from undercroft.server.data.parties import Parties, Party
from undercroft.server.data.save import Label
from undercroft.server.data.store import MAX_NAME, Store, tidy_name

_TRIES = 5


def export(store: Store, game: str) -> tuple[str, bytes]:
    """The game's name, and the file."""
    banner = None
    with suppress(BadInput):  # the heroes are in the game itself
        parties = Parties(store)
        if outing := parties.outings().get(game):
            party, now = outing.before, parties.all().get(outing.before.id)
            banner = Banner(party.id, (now if isinstance(now, Party) else party).name, party.deeds)
    for _ in range(_TRIES):  # a table may be writing to it
        with closing(store.open_game(game)) as save:
            label = save.label
            title = Title(label.ruleset, label.quest, label.name[:MAX_TEXT], banner)
            try:
                data = saved_game.write(title, save)
            except BadInput:
                if _is_as(store, game, label):
                    raise
                continue
        if len(data) > MAX_BYTES:  # or it would be a backup that cannot be brought back
            raise packing.too_large(f"{MAX_BYTES >> 20} MB")
        # Play that only went forward has left the records that were read as they were.
        with suppress(BadInput):
            if _is_as(store, game, label) or saved_game.read(data):
                return label.name, data
    raise BadInput("game", "it keeps changing; pause it, and export it again")


def _is_as(store: Store, game: str, label: Label) -> bool:
    with closing(store.open_game(game)) as save:
        return save.label.commits == label.commits


def import_game(store: Store, opened: OpenedGame) -> str:
    """Its id. A game that is here already, at the very same point, is not stored again."""
    title, match = opened.title, opened.match
    if same := _twin(store, opened):
        return same
    game = store.keep_game(replace(title, name=_name(title.name, "A game")), match, opened.journal)
    if (banner := title.party) and match.ruleset.campaign:
        name, setup = _name(banner.name, "A party"), match.content()[1]
        with suppress(BadInput):  # the front page says why, and the game still holds its heroes
            parties = Parties(store)
            parties.enlist(game, Party(banner.id, title.game, name, banner.deeds, setup))
            parties.settle(game)
    return game


def _twin(store: Store, opened: OpenedGame) -> str:
    written = partial(saved_game.write, opened.title)
    for game in store.games():
        with suppress(BadInput), closing(store.open_game(game)) as save:
            if save.head() == opened.journal.head() and written(save) == written(opened.journal):
                return game
    return ""


def _name(text: str, otherwise: str) -> str:
    try:
        return tidy_name(text[:MAX_NAME])
    except BadInput:
        return otherwise
