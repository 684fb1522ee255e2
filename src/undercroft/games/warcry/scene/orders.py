"""Orders: runs of ordinary actions that stop when something new happens."""

from msgspec import Struct


class Go(Struct, frozen=True, tag=True):
    to: int


Order = Go
