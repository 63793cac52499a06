"""What can be told about device code by reading it."""

import ast
import graphlib
import io
import re
import subprocess
import tokenize
from functools import cache

import pytest

from pocket_patience.common.paths import device_root
from pocket_patience.deploy.constants import with_values
from pocket_patience.deploy.trimming import trimmed
from pocket_patience.rig import staging

SOURCES = {
    path: data.decode()
    for path, data in staging.program("titano").items()
    if path.endswith(".py") and not path.startswith("lib/adafruit_")
}

# Built into CircuitPython 9 and 10 on the boards that import them (shared-bindings/ and py/).
PURE = {"array", "binascii", "collections", "math", "struct"}
SYSTEM = {"errno", "io", "json", "micropython", "os", "random", "re", "sys", "time", "traceback"}
DRAWING = {"bitmaptools", "displayio", "fontio", "vectorio"}
DRAWING |= {"adafruit_display_text", "adafruit_displayio_layout"}
WIRES = {"alarm", "analogio", "audiocore", "audioio", "board", "busio", "digitalio", "displayio"}
WIRES |= {"fourwire", "keypad", "microcontroller", "pwmio", "storage", "supervisor"}
WIRES |= {"adafruit_bus_device", "adafruit_hx8357", "adafruit_ili9341", "adafruit_stmpe610"}
WIRES |= {"adafruit_touchscreen", "adafruit_tsc2007"}
WIRES |= {"adafruit_ft5336", "adafruit_max1704x", "adafruit_st7789", "busdisplay", "memorymap"}
WIRES |= {"atexit"}

PALMTOP = PURE | SYSTEM | DRAWING | {"palmtop", "hardware.clock"}
MAY_IMPORT = {
    "engine/": PURE | {"json", "os", "engine"},
    "hardware/": PURE | SYSTEM | WIRES | {"hardware"},
    "lib/palmtop/memory.py": PURE | {"gc", "hardware.clock", "micropython", "sys"},
    "lib/palmtop/": PALMTOP,
    "lib/apps/self_test/app.py": PALMTOP | {"apps", "gc"},  # it shows how much heap is free
    "lib/apps/": PALMTOP | {"engine", "apps"},
    "": SYSTEM | WIRES | {"hardware", "palmtop"},
}

# CPython has these, and CircuitPython 9 does not.
MISSING_METHODS = {"capitalize", "casefold", "expandtabs", "isalnum", "isascii", "isdecimal"}
MISSING_METHODS |= {"isidentifier", "isnumeric", "isprintable", "ljust", "rjust", "zfill"}
MISSING_METHODS |= {"removeprefix", "removesuffix", "swapcase", "translate", "bit_count"}
MISSING_METHODS |= {"bit_length", "is_integer"}  # MicroPython lacks the first too

parsed = cache(ast.parse)  # no check changes a tree


def imported(node):
    """The dotted names that are imported when the code runs. A relative one starts with a dot."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imported(child)


def forbidden_imports(path, source):
    allowed = next(names for folder, names in MAY_IMPORT.items() if path.startswith(folder))
    return [
        name
        for name in imported(parsed(source))
        if not any(f"{name}.".startswith(f"{start}.") for start in allowed)
    ]


def beyond_circuitpython(source):
    """What MicroPython 1.29 may take, and CircuitPython 9 does not."""
    for node in ast.walk(parsed(source)):
        match node:
            case ast.Attribute(attr=name) if name in MISSING_METHODS:
                yield name
            case ast.Call(func=ast.Attribute(attr="startswith" | "endswith"), args=[ast.Tuple()]):
                yield "a tuple of prefixes"
            case ast.Call(func=ast.Name("next"), args=[_, _]):
                yield "next with a default"
            case ast.FormattedValue(value=inner):
                if any(isinstance(part, ast.JoinedStr) for part in ast.walk(inner)):
                    yield "nested f-strings"
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    opened = []
    for token in tokens:
        kind = tokenize.tok_name[token.type]
        if kind in ("STRING", "FSTRING_START"):
            opened.append(re.match(r"\w*", token.string)[0].lower())
            if opened[-1] in ("rf", "fr"):
                yield "a raw f-string"
            if len(opened) > 1 and "f" in opened:
                yield "an f-string beside another string"
        elif kind == "FSTRING_END":  # from Python 3.12, whose f-strings have tokens inside
            opened = ["f"]
        elif kind not in ("NL", "COMMENT"):
            opened = []


def recursion(source):
    """A cycle among a file's functions, or among a class's methods; else None."""
    tree = parsed(source)
    scopes = [(tree, ""), *((n, "self.") for n in ast.walk(tree) if isinstance(n, ast.ClassDef))]
    for scope, prefix in scopes:
        functions = scope.body if prefix else ast.walk(scope)
        methods = {f for c, own in scopes if own and not prefix for f in c.body}
        calls = {
            prefix + function.name: {
                ast.unparse(node.func) for node in ast.walk(function) if isinstance(node, ast.Call)
            }
            for function in functions
            if isinstance(function, ast.FunctionDef) and function not in methods
        }
        try:
            graphlib.TopologicalSorter(calls).prepare()
        except graphlib.CycleError as error:
            return error.args[1]
    return None


def module_name(path):
    return re.sub(r"^lib/|(/__init__)?\.py$", "", path).replace("/", ".")


def needs(sources):
    """The modules that each one imports, at its top or in a function."""
    modules = {module_name(path): source for path, source in sources.items()}
    return {
        module: {
            name if name in modules else name.rpartition(".")[0]
            for name in imported(parsed(source))
        }
        & modules.keys() - {module}
        for module, source in modules.items()
    }


def circle(sources):
    try:
        graphlib.TopologicalSorter(needs(sources)).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


def memory_management(source):
    """Any way in which code could load, unload or weigh, but for plain imports."""
    return re.findall(
        r"\bgc\.\w+|sys\.modules|MemoryError|palmtop\.memory|shell\.memory|import.* memory\b",
        ast.unparse(parsed(source)),
    )


def app_names(source):
    """Where code names an app, or a module of the apps or the engine."""
    apps = {path.split("/")[2] for path in SOURCES if re.match(r"lib/apps/\w+/", path)}
    tree = parsed(source)
    launched = [
        call.args[0]
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("launch") and call.args
    ]
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            name = node.value.replace("-", "_")
            # These two are also the names of a record and of a board's mode.
            innocent = name in ("prefs", "hotsync") and node not in launched
            if (name in apps and not innocent) or re.match(r"(apps|engine)\.\w", name):
                yield node.value


def uses_of_any(source):
    """In annotations, quoted or not, and in aliases."""
    for node in ast.walk(parsed(source)):
        if isinstance(node, ast.Name) and node.id == "Any":
            yield node
        for hint in (getattr(node, "annotation", None), getattr(node, "returns", None)):
            for part in ast.walk(hint) if hint else ():
                if isinstance(part, ast.Constant) and isinstance(part.value, str):
                    yield from re.findall(r"\bAny\b", part.value)


def findings(check):
    return {path: found for path, source in SOURCES.items() if (found := check(path, source))}


def test_imports_point_one_way_and_name_only_what_a_board_has():
    assert findings(forbidden_imports) == {}


def test_no_modules_need_one_another_in_a_circle():
    assert circle(SOURCES) is None
    assert circle({"a.py": "import b", "b.py": "def f():\n from a import g"})


def test_apps_and_the_engine_leave_memory_to_its_owner():
    found = findings(
        lambda path, source: path.startswith(("engine/", "lib/apps/")) and memory_management(source)
    )
    assert found == {"lib/apps/self_test/app.py": ["gc.collect", "gc.mem_free"]}


def test_only_the_owner_unloads():
    found = findings(lambda _, source: re.findall(r"del sys\.modules|sys\.modules\.pop", source))
    assert list(found) == ["lib/palmtop/memory.py"]


def test_no_lower_layer_knows_an_app_by_name():
    lower = ("lib/palmtop/", "hardware/", "code.py", "boot.py")
    assert findings(lambda path, source: path.startswith(lower) and list(app_names(source))) == {}
    wrong = "shell.launch('hotsync'); a in ('calculator', 'apps.table.view')"
    assert len(list(app_names(wrong))) == 3


def test_what_is_loaded_ahead_is_listed_whole_and_in_order():
    """A module that was left out would be unloaded while in use, and then loaded a second time."""
    lines = staging.program("titano")["lib/apps/roles.txt"].decode().splitlines()
    listed = [name for line in lines if line.startswith("ahead") for name in line.split()[1:]]
    as_compiled = with_values(staging.program("titano"))
    for place, name in enumerate(listed):
        path = next(path for path in SOURCES if module_name(path) == name)
        body = ast.parse(trimmed(as_compiled[path])).body
        at_top = [node for node in body if isinstance(node, ast.ImportFrom)]
        wanted = needs(dict.fromkeys(SOURCES, "") | {path: ast.unparse(at_top)})[name]
        assert {n for n in wanted if n.startswith(("apps", "engine"))} <= set(listed[:place]), name


def test_at_most_40_types_are_left_open():
    stubs = [
        file.read_text()
        for top in ("engine", "lib")
        for file in (device_root() / top).rglob("*.pyi")
    ]
    assert sum(len(list(uses_of_any(source))) for source in [*SOURCES.values(), *stubs]) <= 40
    assert len(list(uses_of_any("def f(a: 'list[Any]') -> Any: 'Any word'"))) == 2


def test_device_code_does_not_know_the_simulator():
    asking = r"pocket_patience|[Bb]linka|sys\.implementation"
    assert findings(lambda _, source: re.findall(asking, ast.unparse(parsed(source)))) == {}


def test_device_code_keeps_to_what_circuitpython_has():
    assert findings(lambda _, source: list(beyond_circuitpython(source))) == {}


def test_every_file_compiles_under_micropython(micropython):
    def complaint(path, _):
        command = [micropython, "-X", "compile-only", path]
        done = subprocess.run(command, cwd=device_root(), capture_output=True, check=False)
        return done.returncode and done.stdout + done.stderr

    assert findings(complaint) == {}


def test_nothing_is_recursive():
    assert findings(lambda _, source: recursion(source)) == {}


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("engine/a.py", "from micropython import const"),
        ("hardware/a.py", "import engine.cards"),
        ("lib/palmtop/a.py", "from hardware import pen"),
        ("lib/palmtop/a.py", "def f():\n import apps.montana"),
        ("lib/apps/a.py", "import typing"),
        ("lib/apps/a.py", "import gc"),
    ],
)
def test_a_wrong_import_is_found(path, source):
    assert forbidden_imports(path, source)


@pytest.mark.parametrize(
    "source",
    ["a.zfill(2)", "next(a, 0)", "f'{f\"{a}\"}'", "rf'{a}'", "(f'{a}'\n'b')", "a.endswith((b, c))"],
)
def test_what_circuitpython_lacks_is_found(source):
    assert list(beyond_circuitpython(source))


@pytest.mark.parametrize(
    "source", ["def f(): g()\ndef g(): f()", "class A:\n def f(self): self.f()"]
)
def test_recursion_is_found(source):
    assert recursion(source)
