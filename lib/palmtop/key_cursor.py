"""The key cursor: the arrows move it from one of a form's stops to another, and A taps there."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.form import Control, Form

# The typed characters that stand for keys, where the form has no use for them.
TYPED = {"a": "key-a", "b": "key-b", " ": "key-a", "\n": "key-a", "\b": "key-b"}


def under_cursor(form: "Form") -> "Control":
    form.cursor = min(form.cursor, form.stops() - 1)
    return form.stop(form.cursor)


def move(form: "Form", key: str) -> None:
    if key in ("key-left", "key-right"):
        form.cursor = (form.cursor + (1 if key == "key-right" else -1)) % form.stops()
    else:
        form.cursor = _nearest(form, 1 if key == "key-down" else -1)


def _nearest(form: "Form", direction: int) -> int:
    """The stop most nearly above or below the cursor, wrapping round the screen."""
    here = form.stop(form.cursor)
    best, least = form.cursor, 9999
    for index in range(form.stops()):
        other = form.stop(index)
        rise = (other.y - here.y) * direction % 320
        distance = 4 * rise + abs(2 * (other.x - here.x) + other.w - here.w)
        if rise and distance < least:
            best, least = index, distance
    return best
