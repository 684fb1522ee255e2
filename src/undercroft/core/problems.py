"""What is wrong with a user's file."""

from typing import Literal

from msgspec import Struct


class Problem(Struct, frozen=True):
    level: Literal["error", "warning"]
    where: str
    message: str


class BadInput(Exception):
    """A file or a setting that cannot be used, with the place and the cause."""

    def __init__(self, where: str, message: str) -> None:
        super().__init__(where, message)
        self.problem = Problem("error", where, message)

    def __str__(self) -> str:
        return f"{self.problem.where}: {self.problem.message}"
