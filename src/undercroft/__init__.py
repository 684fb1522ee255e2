"""A referee for tabletop dungeon games.

The public surface is the `undercroft` command and the files that it reads and writes. Every
module of this package, and every route of the server, is private.
"""

__all__: list[str] = []
