"""A data folder as one word of text, so that a recorded script carries its own saves."""

import base64
import json
import re
import zlib
from pathlib import Path

from pocket_patience.common.errors import BadInput

_VERSION = "1:"
_MOST_BYTES = 16 << 20
_FILE_NAME = re.compile(r"\w[\w.-]{0,63}")


def pack(files: list[Path]) -> str:
    contents = {file.name: file.read_bytes().hex() for file in files}
    return (
        _VERSION + base64.urlsafe_b64encode(zlib.compress(json.dumps(contents).encode())).decode()
    )


def unpack(text: str, folder: Path) -> None:
    if not text.startswith(_VERSION):
        raise BadInput("the snapshot is damaged, or was recorded by a newer version")
    try:
        packed = base64.urlsafe_b64decode(text.removeprefix(_VERSION))
        contents = json.loads(zlib.decompressobj().decompress(packed, _MOST_BYTES))
        for name, digits in contents.items():
            if not _FILE_NAME.fullmatch(name):
                raise ValueError(name)
            (folder / name).write_bytes(bytes.fromhex(digits))
    except (ValueError, TypeError, AttributeError, RecursionError, zlib.error):
        raise BadInput("the snapshot is damaged") from None
