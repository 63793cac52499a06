"""`python -m pocket_patience` is the `pocket-patience` command."""

import sys

from pocket_patience.commands.cli import main

if __name__ == "__main__":
    sys.exit(main())
