"""A quest's triggers in words, for the Dark Master: complete enough to play them by hand."""

from collections.abc import Iterable, Iterator

from undercroft.core.chart import Clause
from undercroft.core.english import counted, dice, listed, upper_first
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
_WHEN: dict[When, str] = {
    "start": "at the start",
    "round": "as a round begins",
    "reveal": "when this is seen",
    "enter": "when {} comes here",
    "step": "when {} steps here",
    "open": "when the door is tried",
    "search": "on a search for treasure, in place of the card",
    "search-traps": "on a search for traps",
    "search-doors": "on a search for secret doors",
    "trap": "when the trap springs",
    "wandering": "in place of the wandering monster",
    "death": "when {} dies",
    "hero-death": "when {} dies",
    "exit": "when {} leaves",
}
_SUBJECTS = {
    "flag": "the flag {}",
    "tally": "the count of {}",
    "roll": "a secret d{}",
    "skulls": "the count of skulls on {} combat dice",
    "carries": "the hero carries the {}",
    "party_carries": "the party carries the {}",
    "hero": "the hero is the {}",
    "alive": "{} lives",
    "near": "{} is with the hero",
}
_NUMBERS = ("flag", "tally", "roll", "skulls")
_DEEDS = {
    "say": "read “{}”",
    "ask": "ask “{}”",
    "menu": "ask “{}”",
    "give": "give {who} the {}",
    "take": "take the {} from {who}",
    "damage": "take {} Body from {who}",
    "dice": "roll {} combat dice against {who}, with no defence",
    "heal": "give {who} {} Body back",
    "charm": "make {who} {}",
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
    "end": "the heroes {}",
}


def title(armed: Armed) -> str:
    return f"Trigger {armed.trigger.letter or armed.number}"


def summary(armed: Armed) -> str:
    text = " ".join(line.text for line in outline(armed.trigger))
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def outline(trigger: Trigger) -> Iterator[Clause]:
    last = "the last hero" if trigger.last else "a hero"
    who = trigger.name or (_slain(trigger) if trigger.when == "death" else last)
    often = "every time" if trigger.repeat else "once"
    tests = f", if {_tests(trigger.if_)}" if trigger.if_ else ""
    yield Clause(f"{upper_first(_WHEN[trigger.when].format(who))} ({often}){tests}:")
    yield from _steps(trigger.then, 1)


def _slain(trigger: Trigger) -> str:
    return "the last monster that began here" if trigger.at else "a monster"


def spoken(word: str) -> str:
    return word.replace("-", " ")


def _tests(conditions: Iterable[Condition]) -> str:
    return " and ".join(map(_condition, conditions))


def _condition(condition: Condition) -> str:
    subject = next((key for key in script.SUBJECTS if getattr(condition, key)), "flag")
    words = _SUBJECTS[subject].format(spoken(str(getattr(condition, subject))))
    bounds = {"": condition.is_, "above ": condition.above, "below ": condition.below}
    if tests := [f"{test}{number}" for test, number in bounds.items() if number is not None]:
        words += f" is {' and '.join(tests)}"
    elif subject in _NUMBERS:
        words += " is above 0"
    return f"it is not so that {words}" if condition.not_ else words


def _steps(steps: Iterable[Step], depth: int) -> Iterator[Clause]:
    for step in steps:
        if step.if_:
            yield Clause(f"If {_tests(step.if_)}:", depth)
        inner = depth + bool(step.if_)
        if deed := _deed(step):
            yield Clause(upper_first(deed) + "." * (not deed.endswith("”")), inner)
        yield from _steps(step.then, inner)
        branches = {"Yes": step.yes, "No": step.no}
        for option in step.options:
            tests = f" (offered if {_tests(option.if_)})" if option.if_ else ""
            branches[f"“{option.label}”{tests}"] = option.then or (Step(),)
        for label, branch in branches.items():
            yield from [Clause(f"{label}:", inner + 1)] if branch else []
            yield from _steps(branch, inner + 2)
        if step.else_:
            yield Clause("Otherwise:", depth)
            yield from _steps(step.else_, depth + 1)


def _deed(step: Step) -> str:
    verb = next(iter(script.verbs(step)), "")
    who = {"": "the hero", "party": "each hero", "room": "each hero there"}.get(step.who, step.who)
    match verb:
        case "" | "then":
            return "" if verb else "nothing happens"
        case "set":
            value = f"a secret d{step.roll}" if step.roll else 1 if step.to is None else step.to
            return f"set the flag {spoken(step.set)} to {'the ' * (value == 'round')}{value}"
        case "count":
            return f"add {1 if step.by is None else step.by} to the flag {spoken(step.count)}"
        case "gold" if step.gold > 0:
            return f"give {who} {step.gold:,} gold"
        case "gold":
            return f"take {-step.gold:,} gold from {who}"
    return _DEEDS[verb].format(_object(step, verb), who=who)


def _object(step: Step, verb: str) -> str:
    if comer := step.monster or step.ally:
        return f"{figure(comer)} {f'at {places([comer.at])}' if comer.at else 'beside the hero'}"
    if thing := step.piece or step.trap:
        return f"the {spoken(thing.kind)}{' trap' * bool(step.trap)} at {places([thing.at])}"
    value = getattr(step, verb)
    if isinstance(value, tuple):
        return places([step.teleport] if step.teleport else value)
    return spoken(value) if verb in ("give", "take", "charm") else str(value)


def places(squares: Iterable[XY]) -> str:
    return listed([str(list(each)) for each in squares])


def figure(given: Stats | Ally) -> str:
    """With whatever is not as usual for its kind."""
    keys = ("move", "attack", "defend", "body", "mind")
    facts = [f"{k.title()} {n}" for k in keys if (n := getattr(given, k)) is not None]
    if isinstance(given, Ally):
        return f"{given.name} (Move {dice(given.move)}, {', '.join(facts[1:])})"
    lists = {"casts": given.spells, "is harmed only by": given.harmed_by, "drops": given.items}
    facts += [f"{verb} {listed(list(map(spoken, ids)))}" for verb, ids in lists.items() if ids]
    facts += [f"drops {given.gold:,} gold"] * bool(given.gold)
    facts += [f"escapes to {places([given.escape])}"] if given.escape else []
    facts += [given.temper] if given.temper else []
    facts += ["undead" if given.undead else "not undead"] * (given.undead is not None)
    kind = counted(1, given.species or spoken(given.kind).title())
    name = f"{given.name}, {kind}" if given.name else kind
    return f"{name} ({', '.join(facts)})" if facts else name
