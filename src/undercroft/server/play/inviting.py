"""Bringing people to a table: by its links, by a code on its televisions, or from the last game."""

from collections.abc import Sequence
from typing import NamedTuple

from undercroft.core.screen.message import Text, capital, listed, say, say_count, written
from undercroft.server.callers import HOST
from undercroft.server.data.guests import GuestList
from undercroft.server.gate import links
from undercroft.server.gate.guard import is_loopback
from undercroft.server.play.client import Client
from undercroft.server.play.messages import Invitation, Link, Moved
from undercroft.server.play.seats import Seats

_SHARING_OFF = say(
    "Only this computer can reach the game. To invite friends on your network, stop Undercroft"
    " (your game is saved) and start it again with: {command}",
    command="undercroft serve --lan",
)
_SHARING_ON = say(
    "Friends must be on the same network as this computer. They need no account or app."
)
_NO_NETWORK = say("This computer is on no network, so only it can open these links.")


class LeftBehind(NamedTuple):
    """Those who still sit at the game that the host had open before."""

    game: str
    guests: set[str]
    question: Text


class Inviting:
    def __init__(self, guest_list: GuestList, seats: Seats, game: str, host: str) -> None:
        self._guest_list = guest_list
        self._seats = seats
        self._game = game
        self._host = host
        self.is_shared = not is_loopback(host)
        self.left_behind: LeftBehind | None = None
        self.poster: Link | None = None  # the code that the televisions show

    @property
    def onward(self) -> str:
        """The game that the table has gone on to, if any."""
        latest = self._guest_list.latest(self._game)
        return "" if latest == self._game else latest

    def stay(self) -> None:
        """The ending has been undone, so the table is at this game again."""
        with self._guest_list.changing(self._game) as seating:
            seating.onward = ""

    def invitation(self, port: int, *, renew: bool = False) -> Invitation:
        if not self.is_shared:
            here = links.origin(self._host, port)
            watch = Link(f"{here}/games/{self.onward or self._game}?watch", "")
            return Invitation(None, watch, _SHARING_OFF)
        if renew:
            self.poster = None
        seating = self._guest_list.make_links(self.onward or self._game, renew=renew)
        name = links.outward(self._host)
        here, note = links.origin(name, port), _NO_NETWORK if is_loopback(name) else _SHARING_ON
        urls = f"{here}/join/{seating.join}", f"{here}/watch/{seating.watch}"
        join, watch = (Link(url, links.svg_code(url)) for url in urls)
        return Invitation(join, watch, note)

    def stayers(self, clients: Sequence[Client], name: str) -> LeftBehind | None:
        """This table's people, once its host has gone to another."""
        people = {client.viewpoint.person for client in clients}
        guests = [guest for guest in self._seats.seating.guests if guest in people]
        names = [*map(self._seats.name, guests), *[say("the television")] * ("" in people)]
        if not names or not self.is_shared or self.onward:
            return None
        question = say_count(
            "{people} is still at {game}. Bring everyone to this game?",
            "{people} are still at {game}. Bring everyone to this game?",
            len(names),
            people=listed(names),
            game=written(name),
        )
        return LeftBehind(self._game, set(guests), question if guests else capital(question))

    def offer(self, left: LeftBehind) -> None:
        """A game with guests of its own takes back only those, unless its campaign has gone on."""
        own = self._seats.seating.guests.keys()
        if not self.onward and (not own or (left.guests and left.guests <= own)):
            self.left_behind = left

    def welcome(self) -> None:
        if left := self.left_behind:
            self._guest_list.make_links(self._game, renew=False)
            self._seats.welcome(self._guest_list.seating(left.game), left.guests)

    def send_on(self, clients: Sequence[Client], game: str) -> None:
        """Whomever that game has welcomed, and the televisions."""
        seating = self._guest_list.seating(game)
        for client in clients:
            if (person := client.viewpoint.person) in seating.guests:
                client.outbox.append(Moved(f"/games/{game}"))
            elif not person and seating.watch:
                client.outbox.append(Moved(f"/watch/{seating.watch}"))

    def lead_on(self, clients: Sequence[Client]) -> None:
        """If the host has begun the next quest, the others follow."""
        if onward := self.onward:
            for client in clients:
                if client.viewpoint.person != HOST:
                    client.outbox.append(Moved(f"/games/{onward}"))
