"""An object inside MicroPython, used from the desktop as if it were here."""

from typing import Any

from pocket_patience.rig.machine import RigMachine


class Remote:
    """Numbers, strings, lists and tuples come over by value. A missing attribute is None."""

    def __init__(self, machine: RigMachine, path: list[str]) -> None:
        self._machine = machine
        self._path = path

    def __getattr__(self, name: str) -> Any:
        path = [*self._path, name]
        plain = self._machine.reach(path, None)
        return plain[0] if plain else Remote(self._machine, path)

    def __call__(self, *arguments: Any) -> Any:
        sent = [a._path if isinstance(a, Remote) else a for a in arguments]
        plain = self._machine.reach(self._path, sent)
        return plain[0] if plain else None
