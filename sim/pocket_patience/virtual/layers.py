"""displayio's classes as a board has them: Blinka's, with a board's errors."""

from typing import Any

from pocket_patience.virtual import blinka


def whole(name: str, value: Any, low: int, high: int, error: type[Exception] = ValueError) -> int:
    """Check an argument as CircuitPython does."""
    if not isinstance(value, int):
        raise TypeError(f"{name} must be of type int, not {type(value).__name__}")
    if not low <= value <= high:
        raise error(f"{name} must be {low}-{high}")
    return value


def _cell(index: Any, width: int, height: int) -> tuple[int, int]:
    if isinstance(index, slice):
        raise NotImplementedError("Slices not supported")
    if isinstance(index, int):
        return divmod(whole("index", index, 0, width * height - 1, IndexError), width)[::-1]
    x, y = index
    if type(x) is type(y) is int and 0 <= x < width and 0 <= y < height:
        return x, y
    return whole("x", x, 0, width - 1, IndexError), whole("y", y, 0, height - 1, IndexError)


class _Native:
    """A native object takes no new attributes, though one of a Python subclass does."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name[0] != "_" and type(self).__module__ == __name__ and not hasattr(self, name):
            raise AttributeError(f"can't set attribute '{name}'")
        object.__setattr__(self, name, value)


class Bitmap(blinka.Bitmap):
    def __init__(self, width: int, height: int, value_count: int) -> None:
        whole("width", width, 0, 32767)
        whole("height", height, 0, 32767)
        super().__init__(width, height, value_count)

    def __getitem__(self, index: Any) -> int:
        x, y = _cell(index, self.width, self.height)
        return blinka.plane(self)[y * self.width + x]

    def __setitem__(self, index: Any, value: int) -> None:
        super().__setitem__(_cell(index, self.width, self.height), self._fitting(value))

    def fill(self, value: int) -> None:
        super().fill(self._fitting(value))

    def deinit(self) -> None:
        """Its memory goes back to the heap, and no pixel of it can be read or set again."""
        self._data = None

    def _fitting(self, value: int) -> int:
        return whole("value", value, 0, (1 << self.bits_per_value) - 1)


class TileGrid(_Native, blinka.TileGrid):
    def __init__(self, bitmap: Any, *, x: int = 0, y: int = 0, **options: Any) -> None:
        x, y = whole("x", x, -32768, 32767), whole("y", y, -32768, 32767)
        super().__init__(bitmap, x=x, y=y, **options)

    def __getitem__(self, index: Any) -> int:
        return super().__getitem__(_cell(index, self.width, self.height))

    def __setitem__(self, index: Any, value: int) -> None:
        whole("tile", value, 0, self.tile_count - 1)
        super().__setitem__(_cell(index, self.width, self.height), value)


class Group(_Native, blinka.Group):
    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        x, y = whole("x", x, -32768, 32767), whole("y", y, -32768, 32767)
        super().__init__(scale=scale, x=x, y=y)

    def __getitem__(self, index: Any) -> Any:
        return super().__getitem__(self._place(index))

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(self._place(index), self._free(value))

    def __delitem__(self, index: Any) -> None:
        super().__delitem__(self._place(index))

    def insert(self, index: int, layer: Any) -> None:
        index = max(0, index + len(self)) if index < 0 else min(index, len(self))
        super().insert(index, self._free(layer))

    @staticmethod
    def _place(index: Any) -> Any:
        if isinstance(index, slice):
            raise NotImplementedError("Slices not supported")
        return index

    @staticmethod
    def _free(layer: Any) -> Any:
        if isinstance(layer, Rectangle) and layer.in_group:
            raise ValueError("Layer already in a group")
        return layer


class Rectangle(_Native, blinka.Rectangle):
    """`vectorio.Rectangle`."""
