"""A scenario's problems, marked on its map in the terminal."""

from string import ascii_uppercase

from undercroft.cli.output import say
from undercroft.draw import letters
from undercroft.formats.opening import Opened


def show(opened: Opened) -> None:
    marked = list(zip(ascii_uppercase, (p for p in opened.problems if p.at), strict=False))
    if not marked or not (chart := opened.ruleset.scenarios.chart):
        return
    plans = chart(opened.scenario).boards
    for number, plan in enumerate(plans, 1):
        if not (here := [(letter, each) for letter, each in marked if each.board == number]):
            continue
        marks = {point: letter for letter, problem in reversed(here) for point in problem.at}
        for line in ["", *[plan.name] * (len(plans) > 1), *letters.lines(plan.shapes, marks)]:
            say(line)
        for letter, problem in here:
            say(f" {letter}  {problem.message}")
