"""Rule files for tests."""

from engine.patience.reader import read
from pocket_patience.common.paths import device_root

SHIPPED = sorted((device_root() / "games").glob("*.txt"))
COLLECTION = ["-".join(path.stem.lower().split()) for path in SHIPPED]


def written(folder, text, title="Mine"):
    """The rules of a file with these lines, which semicolons may part."""
    path = folder / f"{title}.txt"
    path.write_text(text.replace("; ", "\n"), encoding="utf-8")
    return read(str(path))
