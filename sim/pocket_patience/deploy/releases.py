"""The files that each release shipped, by which deploy tells the project's from a maker's.

tools/list_release.py writes the lists in released/.
"""

from functools import cache
from pathlib import Path

from pocket_patience.common.version import VERSION
from pocket_patience.deploy import manifest

CURRENT = VERSION.rpartition(".")[0]
FOLDER = Path(__file__).parent / "released"


@cache
def shipped() -> dict[str, dict[str, int]]:
    """By release, the CRC-32 of each file's source. Adafruit's libraries are not among them."""
    return {
        file.stem: {path: stamp.crc for path, stamp in manifest.parse(file.read_bytes())}
        for file in FOLDER.glob("*.lst")
    }
