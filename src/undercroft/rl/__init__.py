"""Each game as a PettingZoo environment. `env` is public, and needs the extra `rl`."""

try:
    from undercroft.rl.environment import env
except ModuleNotFoundError as error:
    if error.name not in ("pettingzoo", "gymnasium"):
        raise
    raise ModuleNotFoundError("undercroft.rl needs: pip install pettingzoo") from None

__all__ = ["env"]
