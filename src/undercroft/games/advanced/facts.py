"""A quest's events as the facts that a playtest counts. Places go by level and kind of section."""

from collections import Counter

from undercroft.core.engine.events import Entry, Event
from undercroft.core.engine.facts import Facts, Key, Spot, Statistics, blow, side
from undercroft.core.screen.message import Text, capital
from undercroft.core.screen.scene import Shape
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.dungeon.tiles import Level, level_of
from undercroft.games.advanced.entries import Trap
from undercroft.games.advanced.scene import shapes
from undercroft.games.advanced.state import HEROES_SIDE, MASTER_SIDE, State, View, Who
from undercroft.space.grid import Square

_BLOWS = ("AHQ-HTH-6", "AHQ-RNG-5", "AHQ-MAG-8")  # the rules of wounds that follow a roll to hit
_ENDS = {"choked": "Choking", "chasm": "The chasm", "abandoned": "Left behind"}
_PIT = "AHQ-TRAP-1"  # it can hurt long after it has sprung
_HAZARDS = {"AHQ-HAZ-9": "Mushrooms", "AHQ-HAZ-11": "A pool", "AHQ-HAZ-12": "A magic circle"}


def _spot(square: Square) -> Spot:
    return level_of(square), *shapes.cells([square])[0]


def _capital(text: Text) -> str:
    return str(capital(text))


def _trap(trap: Trap) -> Key:
    return "trap", _capital(trap.thing()), None


def _level(level: Level) -> str:
    return "Below a grate" if level.below_grate else f"Level {level.depth}"


class _Watcher:
    needs_walks = False

    """Henchmen are not counted: the side's losses are its Heroes'."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._facts = Facts()
        self._steps: Counter[Square] = Counter()
        self._attacker = ""
        self._catalogue = state.known.catalogue
        self._trap: Key | None = None  # the last to spring
        self._cause = (
            "",
            "",
        )  # the rule and the name of the last spell or power; no name for a trap
        self._blows: dict[str, list[Key]] = {}  # the last that each Hero took

    def see(self, entry: Entry[Event]) -> None:
        facts = self._facts
        match event := entry.event:
            case ev.Moved() if event.who.role == "hero":
                self._steps.update(event.squares[1:])
            case ev.Tested(purpose="hit" | "shoot", who=Who() as who):
                is_foe = who.role == "monster"
                self._attacker = str(who.noun(self._catalogue)) if is_foe else "A friend's blow"
            case ev.SpellCast():
                spell = self._catalogue.abilities[event.spell]
                self._cause = spell.rule, f"{spell.name} (spell)" if event.who else ""
            case ev.PowerUsed():
                power = self._catalogue.abilities[event.ability]
                self._cause = power.rule, power.name
            case ev.Trapped(stage="sprung"):
                trap = self._catalogue.traps[event.trap]
                self._trap, self._cause = _trap(trap), (trap.rule, "")
                facts.sprung[self._trap] += event.who is not None
            case ev.Wounded() if event.who.role == "hero":
                keys = self._blows[event.who.id] = self._blow(event.who, entry.rule)
                facts.hurt(keys, event.lost)
            case ev.Wounded() if event.who.role == "monster":
                facts.hurt([side(MASTER_SIDE)], event.lost)
            case ev.Fell(how="knocked-out"):
                pass
            case ev.Fell() if event.who.role == "hero":
                last = self._blows.get(event.who.id) if event.how == "slain" else None
                facts.deaths.update(last or self._blow(event.who, entry.rule, event.how))
            case ev.Fell() if event.who.role == "monster":
                facts.deaths[side(MASTER_SIDE)] += 1
            case ev.Found():
                facts.gold += event.gold
            case ev.Counted(what="gold"):
                facts.gold += event.amount

    def close(self) -> Facts:
        known, facts = self._state.known, self._facts
        facts.traffic.update({_spot(at): count for at, count in self._steps.items()})
        reached = {level.depth for level in known.dungeon.levels if not level.below_grate}
        unfound = [f"Level {n}" for n in range(1, known.depth + 1) if n not in reached]
        script = self._state.hidden.script
        designs = self._state.hidden.catalogue.designs
        unfound += [designs[id_].name or "A design" for id_ in script.waiting] if script else []
        is_fetched = not known.goals or any(task.kind == "fetch" for task in known.goals)
        if is_fetched and not any(feature.prize for feature in known.dungeon.features.values()):
            unfound.append(_capital(known.prize))
        facts.missed.update(("secret", name, None) for name in unfound)
        return facts

    def _blow(self, who: Who, rule: str, death: str = "") -> list[Key]:
        known, trap = self._state.known, None
        if death in _ENDS:
            cause = _ENDS[death]
        elif rule in _BLOWS:
            cause = self._attacker
        elif rule == self._cause[0] and self._cause[1]:
            cause = self._cause[1]
        elif rule == "AHQ-X-1":
            cause = "A trigger"
        elif rule.startswith(("AHQ-TRAP", "AHQ-SPOT")) or rule == self._cause[0]:
            pit = self._catalogue.trap_that("pit") if rule == _PIT else None
            trap = _trap(pit) if pit else self._trap
            cause = trap[1] if trap else "Other hazards"
        else:
            cause = _HAZARDS.get(rule, "Other hazards")
        model = known.model(who.id)
        at = model.at if model else 0
        keys = blow(HEROES_SIDE, self._catalogue.seated[who.id].name, cause, _spot(at))
        tile = known.dungeon.tile_at(at) if at else None
        if not tile:  # he is being carried
            keys = [key for key in keys if key[0] != "square"]
        else:
            section = f"{tile.sort} room" if tile.kind == "room" else tile.kind
            keys.append(("room", _capital(tile.name or section), None))
        level = known.dungeon.levels[level_of(at) if tile else known.level]
        return [*keys, ("level", _level(level), None), *filter(None, [trap])]


def _built(state: State) -> list[tuple[str, list[Shape]]]:
    view, levels = View(state.known), state.known.dungeon.levels
    return [(_level(level), shapes.board(view, n)) for n, level in enumerate(levels)]


STATISTICS = Statistics(
    watch=_Watcher,
    seated_by={"master": "master_seat"},
    endings={
        "treasure": "the treasure was brought home",
        "goals": "the goals were met",
        "fated": "a trigger ended it",
        "bereft": "a captive was lost",
        "late": "time ran out",
        "fallen": "every Hero fell",
        "conceded": "given up",
    },
    figure="Hero",
    damage="Wounds",
    built=_built,
)
