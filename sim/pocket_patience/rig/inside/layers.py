"""Group, TileGrid and vectorio.Rectangle, with displayio's rules for what a refresh repaints."""

from . import box
from .checks import of_type, whole, within
from .images import Bitmap, OnDiskBitmap, Palette

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# A layer's _packed is x and y (16 bits each), these flags, and from bit 40 a number of its own.
_HIDDEN = 1 << 32
_IN_GROUP = 1 << 33
_CHANGED = 1 << 34
_OWN = 40


class Damage:
    """The pixels that the next refresh will send. Areas that overlap are sent twice."""

    pixels = 0
    width = 0
    height = 0
    _group = 0
    _vacated = 0

    @classmethod
    def add(cls, area: int) -> None:
        if area:
            cls.pixels += box.area(area, cls.width, cls.height)

    @classmethod
    def vacate(cls, group: int, area: int) -> None:
        """A group repaints one rectangle round all that was taken out of it."""
        if group != cls._group:
            cls.add(cls._vacated)
            cls._group, cls._vacated = group, 0
        cls._vacated = box.union(cls._vacated, area)


def _coordinate(shift: int) -> property:
    def read(layer: "Layer") -> int:
        return ((layer._packed >> shift & 0xFFFF) ^ 0x8000) - 0x8000

    def write(layer: "Layer", value: int) -> None:
        layer._packed = (
            layer._packed & ~(0xFFFF << shift) | (whole(value, "x, y") & 0xFFFF) << shift
        )

    return property(read, write)


class Layer:
    _packed: int
    _shown: int
    x = _coordinate(0)
    y = _coordinate(16)

    def _place(self, x: int, y: int, own: int) -> None:
        self._packed = own << _OWN
        self.x = x
        self.y = y

    @property
    def hidden(self) -> bool:
        return bool(self._packed & _HIDDEN)

    @hidden.setter
    def hidden(self, value: bool) -> None:
        self._packed = self._packed & ~_HIDDEN | (_HIDDEN if value else 0)

    def _set_own(self, own: int) -> None:
        self._packed = self._packed & (1 << _OWN) - 1 | own << _OWN | _CHANGED

    def _withdraw(self) -> int:
        """Leave the panel, and give the area that this frees."""
        area, self._shown = self._shown, 0
        return area

    def _survey(self, x: int, y: int, scale: int) -> None:
        """Add to Damage what has changed, given where the parent group is."""
        raise NotImplementedError

    def _refreshed(self) -> None:
        self._packed &= ~_CHANGED

    def _show(self, area: int, part: int) -> None:
        """Now cover `area`. If that is as before, only `part` of it is repainted."""
        if area == self._shown:
            if part or self._packed & _CHANGED:
                Damage.add(area if self._packed & _CHANGED else part)
            return
        both = box.union(area, self._shown)
        if box.area(both) <= 2 * box.area(area):
            Damage.add(both)
        else:
            Damage.add(area)
            Damage.add(self._shown)
        self._shown = area


class Group(Layer):
    """The C struct is 64 bytes and a list, and so is this."""

    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        self._place(x, y, within(scale, 1, 32767, "scale"))
        self._members: list[Layer] = []

    @property
    def scale(self) -> int:
        return self._packed >> _OWN

    @scale.setter
    def scale(self, value: int) -> None:
        self._set_own(within(value, 1, 32767, "scale"))

    def __len__(self) -> int:
        return len(self._members)

    def __iter__(self) -> "Iterator[Layer]":
        return iter(self._members)

    def __getitem__(self, index: int) -> Layer:
        if isinstance(index, slice):
            raise NotImplementedError("Slices not supported")
        return self._members[index]

    def __setitem__(self, index: int, layer: Layer) -> None:
        old = self[index]
        self._members[index] = adopt(layer)
        disown(self, old)

    def __delitem__(self, index: int) -> None:
        self.pop(index)

    def append(self, layer: Layer) -> None:
        self._members.append(adopt(layer))

    def insert(self, index: int, layer: Layer) -> None:
        self._members.insert(index, adopt(layer))

    def index(self, layer: Layer) -> int:
        return self._members.index(layer)

    def pop(self, i: int = -1) -> Layer:
        return disown(self, self._members.pop(i))

    def remove(self, layer: Layer) -> None:
        self.pop(self.index(layer))

    def _withdraw(self) -> int:
        area = 0
        for member in self._members:
            area = box.union(area, member._withdraw())
        return area

    def _survey(self, x: int, y: int, scale: int) -> None:
        x += scale * self.x
        y += scale * self.y
        for member in self._members:
            if (self._packed | member._packed) & _HIDDEN:
                Damage.add(member._withdraw())
            else:
                member._survey(x, y, scale * (self._packed >> _OWN))

    def _refreshed(self) -> None:
        for member in self._members:
            member._refreshed()


def adopt(layer: Layer) -> Layer:
    if not isinstance(layer, Layer):
        raise ValueError("Layer must be a Group or TileGrid subclass")
    if layer._packed & _IN_GROUP:
        raise ValueError("Layer already in a group")
    layer._packed |= _IN_GROUP
    return layer


def disown(parent: object, layer: Layer) -> Layer:
    Damage.vacate(id(parent), layer._withdraw())
    layer._packed &= ~_IN_GROUP
    return layer


class Shaded(Layer):
    _shader: Palette

    @property
    def pixel_shader(self) -> Palette:
        return self._shader

    @pixel_shader.setter
    def pixel_shader(self, shader: Palette) -> None:
        of_type(shader, Palette, "pixel_shader")
        self._shader = shader
        self._packed |= _CHANGED

    def _cover(self, x: int, y: int, width: int, height: int, part: int) -> None:
        area = box.make(x, y, x + width, y + height)
        self._show(area, area if self._shader._changed() else part)

    def _refreshed(self) -> None:
        self._packed &= ~_CHANGED
        self._shader._refreshed()


def _measure(shift: int) -> property:
    return property(lambda grid: grid._sizes >> shift & 0x7FFF)


class TileGrid(Shaded):
    """The C struct is 128 bytes, and so is this. A changed tile repaints the whole grid."""

    width = _measure(0)
    height = _measure(15)
    tile_width = _measure(30)
    tile_height = _measure(45)

    def __init__(
        self,
        bitmap: "Bitmap | OnDiskBitmap",
        *,
        pixel_shader: Palette,
        width: int = 1,
        height: int = 1,
        tile_width: int = 0,
        tile_height: int = 0,
        default_tile: int = 0,
        x: int = 0,
        y: int = 0,
    ) -> None:
        if not isinstance(bitmap, OnDiskBitmap):
            of_type(bitmap, Bitmap, "bitmap")
        tile_width = whole(tile_width, "tile_width") or bitmap.width
        tile_height = whole(tile_height, "tile_height") or bitmap.height
        if bitmap.width % tile_width or bitmap.height % tile_height:
            raise ValueError("Tile size must exactly divide bitmap size")
        self._place(x, y, within(default_tile, 0, 255, "default_tile"))
        self.pixel_shader = pixel_shader
        self._bitmap = bitmap
        self._sizes = width | height << 15 | tile_width << 30 | tile_height << 45
        self._shown = 0
        # A board keeps a few tiles inside the struct, and a single picture needs no list of them.
        many = width * height > 1 and self._tile_count() > 1
        self._tiles = bytearray((default_tile,) * width * height) if many else None

    @property
    def bitmap(self) -> "Bitmap | OnDiskBitmap":
        return self._bitmap

    @bitmap.setter
    def bitmap(self, new: "Bitmap | OnDiskBitmap") -> None:
        if new.width != self._bitmap.width or new.height != self._bitmap.height:
            raise ValueError("New bitmap must be same size as old bitmap")
        self._bitmap = new
        self._packed |= _CHANGED

    def _transpose(self, swapped: bool) -> None:
        """Only for one tile, and only once: that keeps it out of the packed state."""
        if not swapped or self._tiles:
            raise NotImplementedError("the rig transposes only a single tile, once")
        self._sizes = 1 | 1 << 15 | self.tile_height << 30 | self.tile_width << 45

    transpose_xy = property(None, _transpose)

    def __getitem__(self, index: "int | tuple[int, int]") -> int:
        cell = self._cell(index)
        return self._tiles[cell] if self._tiles else self._packed >> _OWN

    def __setitem__(self, index: "int | tuple[int, int]", tile: int) -> None:
        cell = self._cell(index)
        self._set_own(within(tile, 0, min(self._tile_count() - 1, 255), "tile"))
        if self._tiles:
            self._tiles[cell] = tile

    def _cell(self, index: "int | tuple[int, int]") -> int:
        if isinstance(index, int):
            x, y = index % self.width, index // self.width
        else:
            x, y = index
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError("Tile index out of bounds")
        return int(y * self.width + x)

    def _tile_count(self) -> int:
        return int(self._bitmap.width * self._bitmap.height // self.tile_width // self.tile_height)

    def _survey(self, x: int, y: int, scale: int) -> None:
        x += scale * self.x
        y += scale * self.y
        part, sizes = self._bitmap._changed(), self._sizes
        if part and self._tile_count() > 1:
            self._packed |= _CHANGED
        self._cover(
            x,
            y,
            scale * (sizes & 0x7FFF) * (sizes >> 30 & 0x7FFF),
            scale * (sizes >> 15 & 0x7FFF) * (sizes >> 45),
            part and box.placed(part, x, y, scale),
        )

    def _refreshed(self) -> None:
        self._packed &= ~_CHANGED
        self._shader._refreshed()
        self._bitmap._refreshed()


def _side(name: str) -> property:
    def write(shape: "Rectangle", value: int) -> None:
        setattr(shape, name, abs(whole(value, name)))

    return property(lambda shape: getattr(shape, name), write)


class Rectangle(Shaded):
    """The two C structs are 160 bytes, and so is this."""

    width = _side("_across")
    height = _side("_down")

    def __init__(
        self,
        *,
        pixel_shader: Palette,
        width: int,
        height: int,
        x: int = 0,
        y: int = 0,
        color_index: int = 0,
    ) -> None:
        self._place(x, y, whole(color_index, "color_index"))
        self.pixel_shader = pixel_shader
        self.width = within(width, 1, 65535, "width")
        self.height = within(height, 1, 65535, "height")
        self._shown = 0
        self._ballast = self._more_ballast = None

    @property
    def color_index(self) -> int:
        return self._packed >> _OWN

    @color_index.setter
    def color_index(self, value: int) -> None:
        self._set_own(whole(value, "color_index"))

    @property
    def location(self) -> "tuple[int, int]":
        return self.x, self.y

    @location.setter
    def location(self, point: "tuple[int, int]") -> None:
        self.x, self.y = point

    def _survey(self, x: int, y: int, scale: int) -> None:
        self._cover(
            x + scale * self.x, y + scale * self.y, scale * self.width, scale * self.height, 0
        )
