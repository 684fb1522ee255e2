"""A quest's triggers in words, complete enough to play them by hand. They may be half-made.

The editor, the printed sheet and the Dark Master's screen all say them so.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from undercroft.core.screen.chart import Clause
from undercroft.core.screen.english import counted, definite, dice, listed, upper_first
from undercroft.games.heroquest.board import GRID, room_at
from undercroft.games.heroquest.catalogue import CHAOS_SPELLS, HERO_SPELLS, HEROES, ITEMS
from undercroft.games.heroquest.kinds import NAMES
from undercroft.games.heroquest.scenario import script
from undercroft.games.heroquest.scenario.schema import (
    XY,
    Ally,
    Condition,
    Stats,
    Step,
    Trigger,
    When,
)
from undercroft.games.heroquest.state import Armed

_LONGEST = 400  # characters
_PLACES_NAMED = 8
_WHEN: dict[When, tuple[str, str]] = {  # and what its squares stand for
    "start": ("the quest starts", ""),
    "round": ("a round begins", ""),
    "reveal": ("{place} is first seen", "square"),
    "enter": ("{who} enters {place}", "room"),
    "step": ("{who} steps on {place}", "square"),
    "open": ("{who} tries {place}", "door"),
    "search": ("{who} searches {place} for treasure", "room"),
    "search-traps": ("{who} searches {place} for traps", "room"),
    "search-doors": ("{who} searches {place} for secret doors", "room"),
    "trap": ("{place} springs", "trap"),
    "wandering": ("the wandering monster is drawn", ""),
    "death": ("{place} dies", "monster"),
    "hero-death": ("{who} dies", ""),
    "exit": ("{who} leaves", "square"),
}
_IN_PLACE_OF = {"search": " (in place of the card)", "wandering": " (in its place)"}
TALLIES = {
    "round": "the round",
    "gold": "the hero's gold",
    "body": "the hero's Body",
    "heroes": "the number of heroes",
    "monsters": "the number of monsters",
}
_SUBJECTS = {
    "flag": "the flag {}",
    "tally": "{}",
    "roll": "a secret d{}",
    "skulls": "the number of skulls on {} combat dice",
    "carries": "the hero carries {}",
    "party_carries": "the party carries {}",
    "hero": "the hero is {}",
    "alive": "{} lives",
    "near": "{} is with the hero",
}
_DENIALS = {
    "carries": "the hero lacks {}",
    "party_carries": "the party lacks {}",
    "hero": "the hero is not {}",
    "alive": "{} is not alive",
    "near": "{} is not with the hero",
}
_WHO = {"": "the hero", "party": "each hero", "room": "each hero there"}
_DEEDS = {
    "say": "read “{}”",
    "ask": "ask “{}”",
    "menu": "ask “{}”",
    "give": "give {who} {}",
    "take": "take {} from {who}",
    "damage": "take {} Body from {who}",
    "dice": "roll {} combat dice against {who}, with no defence",
    "heal": "give {who} {} Body back",
    "teleport": "teleport {who} to {}",
    "leave": "take {who} off the board",
    "reveal": "reveal what is at {}",
    "open": "open the door at {}",
    "lock": "shut and lock the door at {}",
    "unlock": "unlock the door at {}",
    "shut": "keep the door shut",
    "monster": "add {}",
    "ally": "add the ally {}",
    "piece": "add {}",
    "trap": "hide {}",
    "block": "block {}",
    "remove": "remove what is at {}",
    "card": "have the hero draw a treasure card",
    "wander": "bring the wandering monster",
    "end_turn": "end the hero's turn",
    "end": "the heroes {} the quest",
}
_CHARMS = {
    "asleep": "put {} to sleep",
    "delayed": "make {} miss a turn",
    "strength": "give {} a potion's strength",
    "rock-skin": "give {} Rock Skin",
}
_PRINTED = {
    card.id: card.name
    for deck in (HEROES, HERO_SPELLS, CHAOS_SPELLS, ITEMS)
    for card in deck.values()
}


def title(armed: Armed) -> str:
    return f"Trigger {armed.trigger.letter or armed.number}"


def summary(armed: Armed) -> str:
    text = run_on(Wording().trigger(armed.trigger))
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def run_on(clauses: Iterable[Clause]) -> str:
    return " ".join(clause.text for clause in clauses)


def spoken(word: str) -> str:
    return word.replace("-", " ")


def places(squares: Sequence[XY]) -> str:
    return listed([str(list(each)) for each in squares])


def occasion(when: When, who: str = "a hero", place: str = "") -> str:
    words, noun = _WHEN[when]
    if when == "exit" and place:
        words += " from {place}"
    return words.format(who=who, place=place or f"a {noun}")


@dataclass(frozen=True)
class Wording:
    own: Mapping[str, str] = field(default_factory=dict)  # the names of the quest's items, by id
    on_map: bool = True  # the words stand at a trigger's squares, so need not name them
    kinds: Mapping[str, str] = field(default_factory=lambda: NAMES)  # what monsters are called

    def trigger(self, trigger: Trigger) -> Iterator[Clause]:
        yield Clause(f"{upper_first(self.opening(trigger))}:")
        yield from self.steps(trigger.then or (Step(),), 1)

    def opening(self, trigger: Trigger) -> str:
        who = trigger.name or ("the last hero" if trigger.last else "a hero")
        words = occasion(trigger.when, who, self._place(trigger))
        if trigger.when == "enter" and _is_corridor(trigger.at):
            words = f"{who} comes on or beside {self._named('square', trigger.at)}"
        tests = f", if {self.tests(trigger.if_)}" if trigger.if_ else ""
        often = "whenever" if trigger.repeat else "when"
        aside = (
            " (in place of the search)" if trigger.instead else _IN_PLACE_OF.get(trigger.when, "")
        )
        return f"{often} {words}{aside}{tests}"

    def _place(self, trigger: Trigger) -> str:
        noun, at = _WHEN[trigger.when][1], trigger.at
        if trigger.when == "death" and (trigger.name or at):
            where = "here" if self.on_map else f"at {places(at[:_PLACES_NAMED])}"
            return trigger.name or f"the {'last ' * bool(at[1:])}monster that began {where}"
        if not at:
            return "anywhere" if trigger.when.startswith("search") else ""
        return self._named("corridor" if noun == "room" and _is_corridor(at) else noun, at)

    def _named(self, noun: str, at: Sequence[XY]) -> str:
        others = len(at) - (2 if noun == "door" else 1)
        if self.on_map:
            return f"one of these {noun}s" if others > 0 and noun != "room" else f"this {noun}"
        place = places(at[:1]) + f" or {others} more" * (others > 0)
        return place if noun == "square" else f"the {noun} at {place}"

    def name(self, id_: str) -> str:
        return self.own.get(id_) or _PRINTED.get(id_) or spoken(id_)

    def the(self, id_: str) -> str:
        return definite(self.name(id_))

    def tests(self, conditions: Iterable[Condition]) -> str:
        return " and ".join(map(self._condition, conditions))

    def _condition(self, condition: Condition) -> str:
        if not (subject := next((k for k in script.SUBJECTS if getattr(condition, k)), "")):
            return "…"
        value = str(getattr(condition, subject))
        if subject in ("carries", "party_carries", "hero"):
            value = self.the(value)
        words = _SUBJECTS[subject].format(TALLIES[value] if subject == "tally" else value)
        bounds = {"": condition.is_, "above ": condition.above, "below ": condition.below}
        test = " and ".join(f"{word}{n}" for word, n in bounds.items() if n is not None)
        if subject in script.NUMBERS:
            usual = "set" if subject == "flag" else "above 0"
            return f"{words} is {'not ' * condition.not_}{test or usual}"
        if not test:
            return _DENIALS[subject].format(value) if condition.not_ else words
        words += f" (in number {test})"
        return f"it is not so that {words}" if condition.not_ else words

    def steps(self, steps: Iterable[Step], depth: int = 0) -> Iterator[Clause]:
        for step, alike in groupby(steps):
            clauses, times = list(self._step(step, depth)), len(list(alike))
            if times > 1 and len(clauses) == 1:
                often = "twice" if times == 2 else f"{times} times"
                yield Clause(f"{clauses[0].text.removesuffix('.')}, {often}.", depth)
            else:
                yield from clauses * times

    def _step(self, step: Step, depth: int) -> Iterator[Clause]:
        if step.if_:
            yield Clause(f"If {self.tests(step.if_)}:", depth)
        inner = depth + bool(step.if_)
        if deed := self._deed(step):
            yield Clause(upper_first(deed) + "." * (not deed.endswith("”")), inner)
        yield from self.steps(step.then, inner)
        branches = {"If yes": step.yes, "If no": step.no}
        for option in step.options:
            tests = f" (offered if {self.tests(option.if_)})" if option.if_ else ""
            branches[f"If “{option.label}”{tests}"] = option.then or (Step(),)
        for label, branch in branches.items():
            yield from [Clause(f"{label}:", inner + 1)] if branch else []
            yield from self.steps(branch, inner + 2)
        if step.else_:
            yield Clause("Otherwise:", depth)
            yield from self.steps(step.else_, depth + 1)

    def _deed(self, step: Step) -> str:
        verb = next(iter(script.verbs(step)), "")
        who = self.the(step.who) if step.who in HEROES else _WHO.get(step.who, step.who)
        match verb:
            case "" | "then":
                return "" if verb else "nothing happens"
            case "set" if step.roll or step.to is not None:
                value = f"a secret d{step.roll}" if step.roll else str(step.to)
                return f"set the flag {step.set} to {TALLIES.get(value, value)}"
            case "set":
                return f"set the flag {step.set}"
            case "count":
                return f"add {1 if step.by is None else step.by} to the flag {step.count}"
            case "gold" if step.gold > 0:
                return f"give {who} {step.gold:,} gold"
            case "gold":
                return f"take {-step.gold:,} gold from {who}"
            case "charm":
                return _CHARMS.get(str(step.charm), f"make {{}} {step.charm}").format(who)
        return _DEEDS[verb].format(self._object(step, verb), who=who)

    def _object(self, step: Step, verb: str) -> str:
        value = getattr(step, verb)
        if isinstance(value, Stats | Ally) and (comer := step.monster or step.ally):
            where = f"at {places([comer.at])}" if comer.at else "beside the hero"
            return f"{self.figure(comer)} {where}"
        if verb in ("piece", "trap"):
            noun = spoken(value.kind) + " trap" * (verb == "trap")
            return f"{counted(1, noun)} at {places([value.at])}"
        if isinstance(value, tuple):
            return places([value] if verb == "teleport" else value)
        return self.the(value) if verb in ("give", "take") else str(value)

    def figure(self, given: Stats | Ally) -> str:
        """With whatever is not as usual for its kind."""
        keys = ("move", "attack", "defend", "body", "mind")
        facts = [f"{k.title()} {n}" for k in keys if (n := getattr(given, k)) is not None]
        if isinstance(given, Ally):
            return f"{given.name} (Move {dice(given.move)}, {', '.join(facts[1:])})"
        lists = {"casts": given.spells, "is harmed only by": given.harmed_by, "drops": given.items}
        facts += [f"{verb} {listed([*map(self.name, ids)])}" for verb, ids in lists.items() if ids]
        facts += [f"drops {given.gold:,} gold"] * bool(given.gold)
        facts += [f"escapes to {places([given.escape])}"] if given.escape else []
        facts += [given.temper] if given.temper else []
        facts += ["undead" if given.undead else "not undead"] * (given.undead is not None)
        kind = counted(1, given.species or self.kinds.get(given.kind) or spoken(given.kind).title())
        name = f"{given.name}, {kind}" if given.name else kind
        return f"{name} ({', '.join(facts)})" if facts else name


def _is_corridor(squares: Sequence[XY]) -> bool:
    on_board = [at for at in squares if GRID.holds(*at)]
    return bool(on_board) and not any(room_at(GRID.square(*at)) for at in on_board)
