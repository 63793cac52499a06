"""The argument checks that CircuitPython's bindings make."""


def whole(value: object, name: str) -> int:
    if not isinstance(value, int) and not isinstance(value, bool):
        raise TypeError(f"{name} must be an int, not {value!r}")
    return value


def within(value: object, low: int, high: int, name: str) -> int:
    number = value if isinstance(value, int) else whole(value, name)
    if not low <= number <= high:
        raise ValueError(f"{name} must be {low}-{high}, not {number}")
    return number


def of_type(value: object, kind: type, name: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be of type {kind.__name__}, not {type(value).__name__}")
