"""A script's bodies, as steps."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from undercroft.core.content.effects import SetFlag
from undercroft.core.content.story import Lose, Say, Win
from undercroft.core.files.problems import BadInput
from undercroft.formats import notes, prose, quest_text
from undercroft.formats.hquestbuilder import questdown
from undercroft.formats.hquestbuilder.bestiary import Bestiary
from undercroft.formats.hquestbuilder.document import square
from undercroft.formats.hquestbuilder.layers import Layers
from undercroft.formats.hquestbuilder.questdown import MAX_DEPTH, MUDDLED, Action
from undercroft.formats.hquestbuilder.scenery import Scenery
from undercroft.formats.hquestbuilder.variables import OBJECTIVE, Variables
from undercroft.formats.printed import BOARD
from undercroft.formats.prose import without_html
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario.checks.limits import MAX_ENTRIES_OF, MAX_NAME
from undercroft.games.heroquest.scenario.schema import XY, Trigger
from undercroft.games.heroquest.vocabulary.ability import AnyEffect, Ask, Choose, If, Option
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_figures import (
    AddMonster,
    Leave,
    Teleport,
)

MAX_ACTIONS = 2_000  # with texts, and counted again for each event of their block
MAX_WORDING = 400_000  # characters, counted likewise

NOTHING_THERE = "A script names a square that lacks what it needs, so that part is left out."

_MUSIC = re.compile(r"(?:BG|EFFECT)_(?:PLAY|PAUSE|RESUME|STOP)")
_BARE_ACTION = re.compile(r"QUEST_[A-Z_]+|REMOVE_HERO|[A-Z_]+\(.*\)", re.DOTALL)


@dataclass(frozen=True)
class Setting:
    """Where a body stands."""

    where: str
    shut: tuple[AnyEffect, ...] = ()  # what keeps the tried door shut, if there is one
    stock: str = ""  # said by a LOCKED with no words of its own
    depth: int = 0

    def deeper(self) -> "Setting":
        return Setting(self.where, self.shut, self.stock, self.depth + 1)


def squares_in(argument: str) -> list[XY]:
    """Empty unless every word is a square."""
    found = [square(word) for word in re.findall(r"[^\s,;\[\]()]+", argument)]
    return [at for at in found if at] if all(found) else []


class Translator:
    def __init__(
        self, layers: Layers, scenery: Scenery, bestiary: Bestiary, report: Report
    ) -> None:
        self._layers, self._scenery, self._bestiary, self._report = (
            layers,
            scenery,
            bestiary,
            report,
        )
        self._variables = Variables()
        self._actions = self._wording = 0
        self.deaths: list[Trigger] = []  # of the figures that scripts add
        self.births: set[XY] = set()  # where they add monsters

    def steps(self, body: list[Action], setting: Setting) -> tuple[AnyEffect, ...]:
        if setting.depth > MAX_DEPTH:
            raise questdown.too_deep(setting.where)
        found: list[AnyEffect] = []
        for action in body:
            self._count(action, setting.where)
            steps = self._action(action, setting.deeper())
            if steps is None:
                self._report.warn(setting.where, NOTHING_THERE)
            found += steps or ()
        return tuple(step for step in found if step != Say(text=""))

    def last_words(self, text: str, setting: Setting) -> tuple[AnyEffect, ...]:
        """An ON_DEATH attribute, whose action may lack its brackets."""
        text = f"[[{text}]]" if _BARE_ACTION.fullmatch(text) else text
        body = questdown.body(text, setting.where, self._report)
        return self.steps(body, Setting(setting.where, depth=setting.depth))

    def _count(self, action: Action, where: str) -> None:
        self._actions += 1
        self._wording += len(action.argument)
        if self._actions > MAX_ACTIONS or self._wording > MAX_WORDING:
            limit = f"{MAX_ACTIONS:,} actions and texts, of {MAX_WORDING:,} characters"
            raise BadInput(where, f"the script is too long; the limit is {limit}")

    def _action(self, action: Action, setting: Setting) -> list[AnyEffect] | None:
        scenery, places = self._scenery, squares_in(action.argument)
        match action.name, places:
            case "", _:
                text = self._text(action.argument, setting)
                return [Say(text=text), *notes.steps(text)]
            case "LOCKED", _:
                text = self._text(action.argument, setting) or setting.stock
                return [Say(text=text), *setting.shut]
            case "IF" | "ASK" | "SELECT", _:
                return self._branch(action, setting)
            case "OPEN" | "SHOW" | "HIDE" | "REMOVE", [_, *_]:
                work = {"OPEN": scenery.open, "SHOW": scenery.show, "HIDE": scenery.hide}
                done = [work.get(action.name, scenery.remove)(at) for at in dict.fromkeys(places)]
                if None in done:
                    self._report.warn(setting.where, NOTHING_THERE)
                self._actions += len(done) - 1
                return [step for steps in done for step in steps or ()]
            case "MOVE_HERO", [end]:
                return [Teleport(to=end)] if self._is_floor(end) else None
            case "MOVE_MONSTER", [start, end]:
                return scenery.move_monster(start, end) if self._is_floor(end) else None
            case "MOVE_OBJ", [start, end]:
                return scenery.move_piece(start, end)
            case "ADD_MONSTER" | "ADD_NPC", _:
                return self._add(action, setting)
            case "SET", _ if steps := self._variables.assignment(action.argument):
                return steps
            case "REMOVE_HERO", _:
                return [Leave()]
            case "QUEST_OBJECTIVE_COMPLETED", _:
                return [SetFlag(flag=OBJECTIVE)]
            case "QUEST_COMPLETE" | "QUEST_COMPLETED", _:
                return [If(if_=(Condition(flag=OBJECTIVE),), then=(Win(),), else_=(Lose(),))]
            case "QUEST_FAILED", _:
                return [Lose()]
        is_music = _MUSIC.fullmatch(action.name)
        self._report.warn(
            setting.where, "Music and sounds are not played." if is_music else MUDDLED
        )
        return []

    def _is_floor(self, at: XY) -> bool:
        """A block or a piece there may be gone by then; if not, the figure lands beside it."""
        return not BOARD.mask(at) & self._layers.rock

    def _text(self, text: str, setting: Setting) -> str:
        return quest_text.fitted(without_html(text), setting.where, self._report)

    def _branch(self, action: Action, setting: Setting) -> list[AnyEffect]:
        if action.name == "SELECT":
            return self._menu(action, setting)
        test = self._test(action.argument, setting) if action.name == "IF" else None
        if test == ():
            return list(self.steps(action.otherwise, setting))
        body, otherwise = self.steps(action.body, setting), self.steps(action.otherwise, setting)
        if test is None:
            question = self._text(action.argument, setting) or "Yes or no?"
            return [Ask(text=question, yes=body, no=otherwise)]
        return [If(if_=test, then=body, else_=otherwise)] if body or otherwise else []

    def _test(self, text: str, setting: Setting) -> tuple[Condition, ...]:
        if condition := self._variables.condition(text):
            return (condition,)
        self._report.warn(setting.where, "A script's condition is not understood, and never holds.")
        return ()

    def _menu(self, action: Action, setting: Setting) -> list[AnyEffect]:
        options: list[Option] = []
        for each in (each for each in action.body if each.name == "OPTION"):
            self._count(each, setting.where)
            test = self._test(each.test, setting) if each.test else ()
            label = prose.one_line(without_html(each.argument))[: MAX_NAME - 10].strip()
            while not label or any(label == option.label for option in options):
                label = f"{label} ({len(options) + 1})".strip()
            if test or not each.test:
                steps = self.steps(each.body, setting.deeper())
                options.append(Option(label=label, if_=test, then=steps))
            if len(options) > (most := MAX_ENTRIES_OF["options"]):
                raise BadInput(setting.where, f"a menu has too many options; the limit is {most}")
        preamble = self.steps([each for each in action.body if each.name != "OPTION"], setting)
        question = self._text(action.argument, setting) or "Choose."
        return [*preamble, *([Choose(text=question, options=tuple(options))] if options else [])]

    def _add(self, action: Action, setting: Setting) -> list[AnyEffect] | None:
        place, attributes = questdown.attributes(action.argument)
        at, where = square(place.strip(" ,")), setting.where
        if not (self._is_floor(at) if at else place.strip(" ,").upper() in ("NEAR", "")):
            return None
        last_words = self.last_words(attributes.get("ON_DEATH", ""), setting)
        if action.name == "ADD_NPC":
            ally = self._bestiary.ally(at, attributes, where)
            step: AnyEffect = ally
            name = ally.name
        else:
            usual = AddMonster(kind="orc", at=at)
            monster = self._bestiary.altered(usual, attributes, self._layers.floor, where)
            if last_words and not monster.name:
                number = f" {len(self.deaths) + 1}" if self.deaths else ""
                species = f"Summoned {self._bestiary.species(monster)}{number}"
                monster = replace(monster, species=species)
            step, name = monster, monster.name or monster.species
            if at:
                self.births.add(at)
            if at and name:
                self._scenery.expect_monster(at, name)
        if not last_words:
            return [step]
        # Only the one that was added counts, though other blocks may add others of its name.
        flag = f"added:{len(self.deaths) + 1}"
        then = (SetFlag(flag=flag, to=0), *last_words)
        is_added = (Condition(flag=flag),)
        self.deaths.append(
            Trigger(when="death", figure=name, repeat=True, if_=is_added, effects=then)
        )
        return [step, SetFlag(flag=flag)]
