"""Rule files for tests."""

from pocket_patience.common.paths import device_root

SHIPPED = sorted((device_root() / "games").glob("*.txt"))
COLLECTION = ["-".join(path.stem.lower().split()) for path in SHIPPED]
