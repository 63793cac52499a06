"""Lists a release's files for deploy. Run it before each release, and commit the list."""

import argparse
from pathlib import Path

from pocket_patience.common.paths import device_root
from pocket_patience.deploy import manifest, releases
from pocket_patience.deploy.destination import Stamp
from pocket_patience.deploy.program import own_files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", default=releases.CURRENT)
    parser.add_argument("--root", type=Path, default=device_root(), help="that release's checkout")
    args = parser.parse_args()
    entries = [manifest.Entry(path, Stamp.of(data)) for path, data in own_files(args.root).items()]
    listed = manifest.render(dict.fromkeys(entries), release=args.release)
    (releases.FOLDER / f"{args.release}.lst").write_bytes(listed)


if __name__ == "__main__":
    main()
