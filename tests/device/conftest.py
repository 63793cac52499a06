import os

import pytest

from pocket_patience.common.errors import BadInput
from pocket_patience.rig import interpreter


@pytest.fixture(scope="session")
def micropython():
    try:
        interpreter.mpy_cross()
    except BadInput as error:
        if os.environ.get("REQUIRE_MICROPYTHON") == "1":
            pytest.fail(str(error), pytrace=False)
        pytest.skip(str(error))
    return interpreter.micropython()
