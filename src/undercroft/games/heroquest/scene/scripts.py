"""A quest's triggers in words, for the Dark Master."""

from collections.abc import Iterable

from msgspec import Struct

from undercroft.core.english import upper_first
from undercroft.games.heroquest.quest import script
from undercroft.games.heroquest.quest.schema import Condition, Step, When
from undercroft.games.heroquest.state import Armed

_LONGEST = 400  # characters
_WHEN: dict[When, str] = {
    "start": "at the start",
    "round": "as a round begins",
    "reveal": "when this is seen",
    "enter": "when a hero comes here",
    "step": "when a hero steps here",
    "open": "when a door is tried",
    "search": "on a search for treasure",
    "search-traps": "on a search for traps",
    "search-doors": "on a search for secret doors",
    "trap": "when a trap springs",
    "wandering": "in place of the wandering monster",
    "death": "on a death",
    "hero-death": "when a hero dies",
    "exit": "when a hero leaves",
}
_PLAIN = {
    "shut": "keep the door shut",
    "card": "draw a treasure card",
    "wander": "the wandering monster comes",
    "end_turn": "end the turn",
    "leave": "leave",
    "teleport": "teleport",
    "reveal": "reveal a place",
    "block": "block a way",
    "remove": "remove something",
    "open": "open a door",
    "lock": "lock a door",
    "unlock": "unlock a door",
}


def title(armed: Armed) -> str:
    return f"Trigger {armed.trigger.letter or armed.number}"


def summary(armed: Armed) -> str:
    trigger = armed.trigger
    when = _WHEN[trigger.when] + f" ({trigger.name})" * bool(trigger.name)
    often = "every time" if trigger.repeat else "once"
    text = f"{upper_first(when)}, {often}{_if(trigger.if_, ', ')}: {_steps(trigger.then)}."
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def _if(conditions: Iterable[Condition], before: str = "") -> str:
    tests = " and ".join(map(_condition, conditions))
    return tests and f"{before}if {tests}"


def _condition(condition: Condition) -> str:
    subjects = ((name, getattr(condition, name)) for name in script.SUBJECTS)
    words = [f"{name.replace('_', ' ')} {value}" for name, value in subjects if value]
    tests = {"is": condition.is_, "above": condition.above, "below": condition.below}
    words += [f"{test} {number}" for test, number in tests.items() if number is not None]
    return "not " * condition.not_ + " ".join(words)


def _steps(steps: Iterable[Step]) -> str:
    return "; ".join(map(_step, steps)) or "nothing"


def _step(step: Step) -> str:
    text = "".join(_verb(step, verb) for verb in script.verbs(step)[:1]) or "nothing"
    text += f" ({step.who})" * bool(step.who) + _if(step.if_, " ")
    return text + f", or else {_steps(step.else_)}" * bool(step.else_)


def _verb(step: Step, verb: str) -> str:
    value = getattr(step, verb)
    match verb:
        case "say":
            return f"read “{value}”"
        case "ask":
            return f"ask “{value}” (yes: {_steps(step.yes)}; no: {_steps(step.no)})"
        case "menu":
            options = "; ".join(f"{each.label}: {_steps(each.then)}" for each in step.options)
            return f"ask “{value}” ({options})"
        case "then":
            return f"({_steps(step.then)})"
    if isinstance(value, Struct):
        return f"add {getattr(value, 'name', '') or getattr(value, 'kind', verb)}"
    return _PLAIN.get(verb) or f"{verb} {value}"
