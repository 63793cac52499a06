"""Has an added game's answers checked, from when the virtual board imports its app."""

import re
from types import ModuleType

from pocket_patience.text_games.answers import check_app, check_coach, check_rules
from pocket_patience.text_games.notation import GAMES

_OURS = {name.replace("-", "_") for name in (*GAMES, "patience")}


def check_if_added(coached: dict[str, ModuleType], name: str, module: ModuleType) -> None:
    """For a machine's `on_import`. `coached` gathers added rules, by their coach's module."""
    app = re.fullmatch(r"apps\.(\w+)\.app", name)
    if app and app[1] not in _OURS:
        check_app(module)
        rules = getattr(module.App, "RULES", None)
        if isinstance(rules, ModuleType):
            check_rules(rules)
            coached["engine.coaches." + rules.NAME.replace("-", "_")] = rules
    elif name in coached:
        check_coach(module, coached[name])
