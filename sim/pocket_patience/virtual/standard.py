"""The standard modules that CircuitPython has, with only the names that it gives them."""

import importlib
import random
from collections import OrderedDict, deque, namedtuple
from collections.abc import Sequence
from functools import cache
from types import ModuleType
from typing import Any

_BORROWED = {
    "__future__": "annotations",
    "array": "array",
    "binascii": "a2b_base64 b2a_base64 crc32 hexlify unhexlify",
    "errno": "EACCES EAGAIN EEXIST EINVAL EIO EISDIR ENODEV ENOENT ENOMEM ENOSPC EPERM errorcode",
    "io": "BytesIO StringIO",
    "json": "dump dumps load loads",
    "math": """acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod frexp isfinite
        isinf isnan ldexp log modf pi pow radians sin sqrt tan trunc""",
    "re": "compile match search sub",
    "struct": "calcsize pack pack_into unpack unpack_from",
}


def module(name: str, /, **members: Any) -> ModuleType:
    """A module of the firmware."""
    made = ModuleType(name)
    vars(made).update(members)
    return made


def _namedtuple(name: str, fields: str | Sequence[str]) -> type:
    return _tuple_class(name, fields if isinstance(fields, str) else tuple(fields))


_tuple_class = cache(namedtuple)  # Python compiles code for each, and every boot asks again


def standard_modules(seed: bytes) -> list[ModuleType]:
    """`seed` starts `random`."""
    chance = random.Random(seed)

    def borrow(name: str, source: object, names: str) -> ModuleType:
        return module(name, **{member: getattr(source, member) for member in names.split()})

    return [
        *(borrow(name, importlib.import_module(name), names) for name, names in _BORROWED.items()),
        module("collections", OrderedDict=OrderedDict, deque=deque, namedtuple=_namedtuple),
        borrow("random", chance, "choice getrandbits randint random randrange seed uniform"),
        module("micropython", const=lambda value: value),
        # The desktop's heap says nothing about a board's, so none is reported.
        module("gc", collect=lambda: None, mem_free=lambda: 0, mem_alloc=lambda: 0),
    ]
