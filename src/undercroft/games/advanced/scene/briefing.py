"""What a scenario's chart does not show, for its printed sheet."""

from collections.abc import Iterator

from undercroft.core.screen.chart import Briefing, Clause, Foe, Remark
from undercroft.core.screen.message import capital, listed, sentences
from undercroft.games.advanced import portraits
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.dungeon.design import Design
from undercroft.games.advanced.lists import entries
from undercroft.games.advanced.rules import goals
from undercroft.games.advanced.scenario.schema import Scenario, catalogue_of, goals_of, own_designs
from undercroft.games.advanced.scene import chart, goal_words, table_log
from undercroft.games.advanced.vocabulary.story import XY, Bring

_HEADINGS = ("WS", "BS", "S", "T", "Sp", "Br", "Int", "W", "Dice")


def briefing(scenario: Scenario) -> Briefing:
    catalogue = catalogue_of(scenario)
    designs = own_designs(catalogue)
    tasks = (goals.task_of(goal, designs, scenario.levels) for goal in goals_of(scenario))
    aims = [goal_words.aim(catalogue, task, scenario.prize, scenario.levels) for task in tasks]
    remarks = [_remark(1, (), each.describe(catalogue)) for each in scenario.triggers]
    for number, design in enumerate(designs):
        remarks.append(_remark(1, (), f"{chart.board_name(design, number)} is {coming(design)}."))
        remarks += _remarks(catalogue, design, number + 2)
    for table in map(catalogue.tables.__getitem__, scenario.tables):
        rows = (
            f"{key}: {table_log.routine(catalogue, table, row)}" for key, row in table.rows.items()
        )
        remarks.append(_remark(1, (), f"{table.name}. {'; '.join(rows)}."))
    return Briefing(
        (str(sentences(*aims)),),
        tuple(remarks),
        tuple(_roster(scenario, catalogue)),
    )


def coming(design: Design) -> str:
    if design.comes == "level":
        return f"the whole of level {design.level}"
    what = "a room" if design.comes == "room" else "the quest room"
    after = {0: "the first there", 1: "after 1 rolled room"}.get(design.after)
    return f"{what} of level {design.level}, {after or f'after {design.after} rolled rooms'}"


def _remark(board: int, squares: tuple[XY, ...], text: object) -> Remark:
    return Remark(board, tuple((x + 0.5, y + 0.5) for x, y in squares), (Clause(str(text)),))


def _remarks(catalogue: Catalogue, design: Design, board: int) -> Iterator[Remark]:
    start = (design.start,) if design.start else ()
    if design.text:
        yield _remark(board, start, f"Read “{design.text}”")
    for section in design.sections:
        said = [str(capital(section.name)), section.text and f"Read “{section.text}”"]
        if any(said):
            yield _remark(board, (section.at,), ". ".join(filter(None, said)))
    for piece in design.features:
        if held := listed(chart.contents(catalogue, piece)):
            yield _remark(board, (piece.at,), f"The chest holds {held}.")
    for trigger in design.triggers:
        yield _remark(board, trigger.at or start, trigger.describe(catalogue))


def _roster(scenario: Scenario, catalogue: Catalogue) -> Iterator[Foe]:
    designs = own_designs(catalogue)
    triggers = (*scenario.triggers, *(each for design in designs for each in design.triggers))
    lists = [verb.monsters for each in triggers for verb in each.verbs(Bring)]
    lists += [row for table in catalogue.serving.values() for row in table.monsters.values()]
    kinds = [guard.kind for design in designs for guard in design.monsters]
    kinds += [goal.monster for goal in scenario.goals if goal.monster]
    kinds += [kind for each in lists for _, kind in entries(each)]
    kinds += catalogue.characters if scenario.characters is None else scenario.characters
    for monster in map(catalogue.monsters.__getitem__, dict.fromkeys(kinds)):
        numbers = {heading: getattr(monster, heading.lower()) for heading in _HEADINGS}
        yield Foe(portraits.profile(catalogue, monster), monster.name, numbers, monster.piece)
