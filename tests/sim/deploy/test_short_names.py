"""Private names are shortened for a board, and the program stays the same."""

from pocket_patience.deploy.short_names import rename, renamings

BASE = b"""
class Base:
    _count = 1
    def _twice(self):
        return 2 * self._count + self._shared  # _twice
    def value(self):
        return self._twice()
"""
CHILD = b"""
from kit.base import Base
_LIMIT = 100
class Child(Base):
    remembered = ("_kept",)
    _kept, _shared, _own, _shown = 3, 4, 5, 6
    def all(self, other):
        other._foreign = 7
        return self.value(), self._own + _LIMIT, getattr(self, "_kept"), f"{self._shown}"
"""
SOURCES = {"lib/kit/base.py": BASE, "lib/kit/child.py": CHILD, "lib/kit/other.py": b"_alone = 1"}


def run(base, child):
    names = {}
    exec(base, names)
    exec(child.replace(b"from kit.base import Base", b""), names)
    return names["Child"]().all(names["Child"]())


def test_only_one_files_own_names_are_changed_and_a_subclass_keeps_clear_of_its_base():
    assert renamings(SOURCES) == {
        "lib/kit/base.py": {"_count": "_0", "_twice": "_1"},
        "lib/kit/child.py": {"_LIMIT": "_2", "_own": "_3"},
        "lib/kit/other.py": {"_alone": "_0"},
    }


def test_any_mixture_of_short_and_original_modules_is_the_same_program_on_the_same_lines():
    found = renamings(SOURCES)
    base, child = (rename(SOURCES[path], found[path]) for path in list(SOURCES)[:2])
    assert base.splitlines()[4] == b"        return 2 * self._0 + self._shared  # _twice"
    for pair in ((base, child), (BASE, child), (base, CHILD)):
        assert run(*pair) == run(BASE, CHILD) == (6, 105, 3, "6")
