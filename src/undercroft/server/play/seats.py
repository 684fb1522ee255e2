"""Who holds each seat of a game, and who may hand which seat to whom."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from undercroft.core.engine.game import PERSON, Refusal, Refused, level_name
from undercroft.core.engine.table import Seat
from undercroft.core.match.attempt import Moment
from undercroft.core.match.match import Match
from undercroft.core.match.real_dice import RollKind
from undercroft.core.match.saved import BOT, Mark
from undercroft.core.screen.message import Text, listed, say, sentences
from undercroft.core.screen.scene import Command, Sheet
from undercroft.server.callers import HOST
from undercroft.server.data.guests import Guest, GuestList, Seating, claim_code
from undercroft.server.play.messages import Claim, Hand, Person, Place

HOST_NAME = say("Host")


def refuse(reason: Text) -> Refused:
    return Refused(Refusal("", reason))


def _about(hero: Sheet) -> Text:
    return hero.status or listed([say("Health {most}", most=hero.health[1]), hero.line], " · ")


class Seats:
    def __init__(self, match: Match, guest_list: GuestList, game: str) -> None:
        self._match = match
        self._guest_list = guest_list
        self._game = game
        self.chairs = {c.seat: c for c in match.ruleset.chairs if c.seat in match.players}
        self.keepers = [seat for seat, chair in self.chairs.items() if chair.keeps_secrets]
        bots = match.ruleset.bots
        self._levels = {side: {each: level_name(each) for each in bots[side]} for side in bots}
        self._heroes: dict[Seat, Sheet] = {}

    def learn(self, sheets: Iterable[Sheet]) -> None:
        """A hero's seat goes by the name and face of whoever now sits in it: its first sheet."""
        firsts = {sheet.seat: sheet for sheet in reversed(list(sheets))}
        for seat, chair in self.chairs.items():
            if chair.optional and (hero := firsts.get(seat)):
                self._heroes[seat] = hero
                self.chairs[seat] = replace(chair, name=hero.name, art=hero.art)

    @property
    def seating(self) -> Seating:
        return self._guest_list.seating(self._game)

    def holder(self, seat: Seat) -> str:
        """Blank for a bot's seat."""
        is_persons = self._match.players.get(seat) == PERSON
        return self.seating.holders.get(seat, HOST) if is_persons else ""

    def held(self, person: str) -> list[Seat]:
        holders, players = self.seating.holders, self._match.players
        return [s for s in players if players[s] == PERSON and holders.get(s, HOST) == person]

    def has_a_say(self, person: str) -> bool:
        return person == HOST or bool(self.held(person))

    def expect_a_say(self, person: str) -> None:
        if not self.has_a_say(person):
            raise refuse(say("You have no seat at this table."))

    def why_not_give(self, person: str, command: Command) -> Text:
        """A guest may not give up for other people."""
        if person == HOST or not isinstance(command.order, self._match.ruleset.types.concession):
            return ""
        sides = {self.chairs[seat].side for seat in command.seats}
        allies = {self.holder(seat) for seat, chair in self.chairs.items() if chair.side in sides}
        return say("Others play on your side, so ask the host.") if allies - {person, ""} else ""

    def name(self, person: str) -> Text:
        guest = self.seating.guests.get(person)
        return guest.name if guest else HOST_NAME

    def named(self, seats: Collection[Seat]) -> Text:
        """Anna (Dwarf and Elf) and the host (Wizard)."""
        by_holder: dict[str, list[Text]] = {}
        for seat in seats:
            by_holder.setdefault(self.holder(seat) or HOST, []).append(self.chairs[seat].name)
        return listed(
            say("{person} ({seats})", person=self.called(p), seats=listed(names))
            for p, names in by_holder.items()
        )

    def called(self, person: str) -> Text:
        return say("the host") if person == HOST else self.name(person)

    def author(self, mark: Mark) -> str:
        """Who made an input. The host stands for one who has left; a bot's is nobody's."""
        if mark.by == BOT:
            return ""
        if not mark.by:
            return self.holder(mark.seat) if mark.seat else HOST
        guests = self.seating.guests.items()
        return next((key for key, each in guests if mark.by in (key, *each.former)), HOST)

    def claims(self, here: Collection[str]) -> list[Claim]:
        claims = []
        for device, guest in self.seating.claims.items():
            name, held = self.name(guest), self.held(guest)
            who = self.named(held) if held else name
            text = say(
                "A device that shows {code} says that it is {who}.",
                code=claim_code(device),
                who=who,
            )
            rival = say("{who} is here on another, which would be shut out.", who=name)
            claims.append(Claim(device, sentences(text, rival if guest in here else "")))
        return claims

    def admit(self, device: str, granted: bool) -> None:
        with self._guest_list.changing(self._game) as seating:
            if not (guest := seating.claims.pop(device, None)):
                raise refuse(say("That device is no longer asking."))
            if granted:
                seating.rekey(guest, device)

    def people(self, here: Collection[str]) -> list[Person]:
        return [Person(p, self.name(p), p in here) for p in (HOST, *self.seating.guests)]

    def places(self, person: str) -> list[Place]:
        players, real_dice = self._match.players, self._match.real_dice
        return [
            Place(
                seat=seat,
                name=chair.name,
                art=chair.art,
                about=_about(hero) if (hero := self._heroes.get(seat)) else "",
                is_down=bool(hero and not hero.health[0]),
                level="" if players[seat] == PERSON else players[seat],
                levels=self._levels[chair.side],
                keeps_secrets=chair.keeps_secrets,
                holder=self.holder(seat),
                free=self.holder(seat) != person and not self._why_not_take(person, seat),
                roll_kinds=self._roll_kinds(seat),
                real_dice=real_dice.get(seat, ()),
            )
            for seat, chair in self.chairs.items()
        ]

    def hand(self, person: str, hand: Hand) -> list[Moment]:
        seat = hand.seat
        if reason := self._why_not_hand(person, hand):
            raise refuse(reason)
        was_keeper = self.keeps_alone(HOST)
        # A holding counts only for a person's seat, so in this order a crash between is harmless.
        moments = self._match.seat(seat, hand.level) if hand.level else []
        with self._guest_list.changing(self._game) as seating:
            seating.holders.pop(seat, None)
            if hand.to:
                seating.holders[seat] = hand.to
            if hand.to in seating.guests:
                seating.guests[hand.to].side = self.chairs[seat].side
        if not hand.level and self._match.players[seat] != PERSON:
            moments = self._match.seat(seat, PERSON)
        if person != HOST:
            self._spare_host(was_keeper)
        return moments

    def welcome(self, earlier: Seating, guests: Collection[str]) -> None:
        """Guests of another game. Those who are new keep such of their seats as are free here."""
        was_keeper = self.keeps_alone(HOST)
        with self._guest_list.changing(self._game) as seating:
            new = [key for key in earlier.guests if key in guests and key not in seating.guests]
            seating.guests |= {key: Guest(earlier.guests[key].name) for key in new}
            for seat, key in earlier.holders.items():
                is_free = seat in self.chairs and seat not in (*self.keepers, *seating.holders)
                if is_free and key in new and self.holder(seat):
                    seating.holders[seat], seating.guests[key].side = key, self.chairs[seat].side
        self._spare_host(was_keeper)

    def dismiss(self, guest: str) -> None:
        was_keeper = self.keeps_alone(HOST)
        with self._guest_list.changing(self._game) as seating:
            if not seating.guests.pop(guest, None):
                raise refuse(say("That guest is not at this table."))
            seating.holders = {seat: p for seat, p in seating.holders.items() if p != guest}
            seating.claims = {device: p for device, p in seating.claims.items() if p != guest}
        self._spare_host(was_keeper)

    def _spare_host(self, was_keeper: bool) -> None:
        """He did not ask to be left with the secrets, and others may see his screen."""
        if self.keeps_alone(HOST) and not was_keeper:
            self.cover(HOST, True)

    def keeps_alone(self, person: str) -> bool:
        """He holds a seat that keeps secrets, and no other kind."""
        held = self.held(person)
        return bool(held) and all(seat in self.keepers for seat in held)

    def cover(self, person: str, covered: bool) -> None:
        with self._guest_list.changing(self._game) as seating:
            (seating.covered.add if covered else seating.covered.discard)(person)

    def use_miniatures(self, on: bool) -> None:
        with self._guest_list.changing(self._game) as seating:
            seating.miniatures = on

    def _roll_kinds(self, seat: Seat) -> dict[RollKind, Text]:
        if not (dice := self._match.ruleset.real_dice):
            return {"dice": say("Dice")}
        kinds = dict(dice.kinds(seat))
        if not self.holder(seat):  # nobody may draw a bot's secrets for it
            kinds.pop("secret", None)
        return kinds

    def _why_not_hand(self, person: str, hand: Hand) -> Text:
        if not (chair := self.chairs.get(hand.seat)):
            return say("That seat takes no part in this game.")
        if hand.level and (hand.to or hand.level not in self._match.ruleset.bots[chair.side]):
            return say("There is no such bot for that seat.")
        if hand.to not in ("", HOST, *self.seating.guests):
            return say("That guest is not at this table.")
        if person == HOST or (self.holder(hand.seat) == person and hand.to in ("", person)):
            return ""
        if hand.to == person:
            return self._why_not_take(person, hand.seat)
        return say("Only the host can hand that seat to somebody else.")

    def _why_not_take(self, person: str, seat: Seat) -> Text:
        chair, seating = self.chairs[seat], self.seating
        if person == HOST:
            return ""
        if not (guest := seating.guests.get(person)):
            return say("A spectator cannot take a seat.")
        if chair.keeps_secrets:
            return say(
                "The {keeper} knows the secrets, so only the host can give that seat.",
                keeper=chair.name,
            )
        if seat in seating.holders and (holder := self.holder(seat)):
            return say("{who} has that seat.", who=self.name(holder))
        if guest.side not in ("", chair.side):
            return say("Only the host can move you to another side.")
        return ""
