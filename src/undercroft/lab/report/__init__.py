"""A study as one page of HTML that needs nothing beside it."""

from undercroft.lab.report.page import STYLE, render

__all__ = ["STYLE", "render"]
