"""busdisplay: a refresh draws nothing, and tells the desktop how many pixels it would send."""

from .checks import of_type, whole
from .driver import pause_meter, resume_meter
from .layers import Damage, Group, adopt, disown
from .wire import tell
from .world import SETUP, World

_frame = [0, 0, 0]


class BusDisplay:
    """A board keeps its display outside the heap, so the state is the class's."""

    _root: "Group | None" = None
    _rotation = 0
    _brightness = 1.0
    _whole_panel = True
    auto_refresh = True

    def __init__(
        self,
        display_bus: object,
        init_sequence: bytes,
        *,
        width: int,
        height: int,
        backlight_pin: object = None,
    ) -> None:
        Damage.width, Damage.height = width, height

    @property
    def width(self) -> int:
        return Damage.width

    @property
    def height(self) -> int:
        return Damage.height

    @property
    def rotation(self) -> int:
        return self._rotation

    @rotation.setter
    def rotation(self, degrees: int) -> None:
        if whole(degrees, "rotation") % 90:
            raise ValueError("Display rotation must be in 90 degree increments")
        if (degrees - self._rotation) % 180:
            Damage.width, Damage.height = Damage.height, Damage.width
        BusDisplay._rotation = degrees
        BusDisplay._whole_panel = True

    @property
    def brightness(self) -> float:
        return self._brightness

    @brightness.setter
    def brightness(self, value: float) -> None:
        if not 0 <= value <= 1:
            raise ValueError("brightness must be 0-1")
        BusDisplay._brightness = value

    @property
    def root_group(self) -> "Group | None":
        return self._root

    @root_group.setter
    def root_group(self, group: "Group | None") -> None:
        if group is self._root:
            return
        if group is not None:
            of_type(group, Group, "root_group")
            adopt(group)
        if self._root is not None:
            disown(self, self._root)
        BusDisplay._root = group
        BusDisplay._whole_panel = True

    def refresh(self) -> bool:
        pause_meter()
        Damage.vacate(0, 0)
        if self._root is not None:
            self._root._survey(0, 0, 1)
            self._root._refreshed()
        _frame[0], _frame[1] = World.now, World.spent
        _frame[2] = Damage.width * Damage.height if self._whole_panel else Damage.pixels
        Damage.pixels, BusDisplay._whole_panel = 0, False
        tell("frame", _frame, at_once=False)
        World.now += _frame[2] * SETUP["pixel_ns"] // 1_000_000
        resume_meter()
        return True
