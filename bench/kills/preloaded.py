"""What every forked process would be slow to import or read."""

from importlib import import_module

from undercroft.server.data import scenario_library

for module in ("bench.kills.process", "undercroft.cli.commands", "uvicorn.loops.auto"):
    import_module(module)
scenario_library.built_in()
