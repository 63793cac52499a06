"""Compiles modules with CircuitPython's own mpy-cross."""

import subprocess
import tempfile
from pathlib import Path

from pocket_patience.common.errors import BadInput

# 'C' for CircuitPython, and the format that both 9 and 10 load. MicroPython's start with 'M'.
_HEADER = b"C\x06"
_LONGEST_RUN = 30
_WHERE = "get the one for your CircuitPython from Adafruit's downloads (docs/deploy.md)"


def compiled(files: dict[str, bytes], mpy_cross: Path) -> dict[str, bytes]:
    """The files, with a .mpy for each .py but those at the top, which a board runs by name."""
    with tempfile.TemporaryDirectory() as scratch:
        header = _compile(mpy_cross, Path(scratch), "probe.py", b"")[:2]
        if header[:1] == b"M":
            raise BadInput(
                f"{mpy_cross} is MicroPython's mpy-cross, whose files CircuitPython rejects: "
                + _WHERE
            )
        if header != _HEADER:
            raise BadInput(f"{mpy_cross} does not compile for CircuitPython 9 or 10: {_WHERE}")
        result = {}
        for path, data in files.items():
            if path.endswith(".py") and "/" in path:
                result[path[:-2] + "mpy"] = _compile(mpy_cross, Path(scratch), path, data)
            else:
                result[path] = data
        return result


def _compile(mpy_cross: Path, scratch: Path, path: str, source: bytes) -> bytes:
    source_file, output = scratch / "module.py", scratch / "module.mpy"
    source_file.write_bytes(source)
    output.unlink(missing_ok=True)
    # Path has dropped any "./", and a bare name would be looked for only on the PATH.
    program = mpy_cross.absolute() if mpy_cross.exists() else mpy_cross
    try:
        run = subprocess.run(
            [program, "-o", str(output), "-s", path, str(source_file)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
            timeout=_LONGEST_RUN,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise BadInput(f"cannot run --mpy-cross {mpy_cross}: {error}") from None
    if run.returncode or not output.exists():
        said = " ".join(run.stderr.decode(errors="replace").split())[-200:]
        raise BadInput(f"{mpy_cross} did not compile {path}: {said or 'it wrote no file'}")
    return output.read_bytes()
