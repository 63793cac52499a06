"""What to say of a function that we do not have."""

from engine.equations.tokens import CALLS, FUNCTIONS

# Other people's names, where spelling alone would mislead: theirs, then ours.
_OTHERS = (
    " pow:^ power:^ cbrt:^ root:sqrt hypot:sqrt int:floor trunc:floor rem:mod arcsin:asin"
    " arccos:acos arctan:atan arctan2:atan2 lg:log log2:ln pmt:annuity pv:annuity sec:cos"
    " csc:sin cot:tan ceiling:ceil roundup:ceil rounddown:floor sinh:exp cosh:exp"
    " tanh:exp sum:+ sign:if sgn:if and:* tg:tan cosec:sin mean:+ "
)


def _distance(name: str, other: str) -> int:
    """Letters to add, drop or change, less those that both have: a swap is then a small slip."""
    row = list(range(len(other) + 1))
    for letter in name:
        above, row = row, [row[0] + 1]
        for at, each in enumerate(other):
            row.append(min(row[at] + 1, above[at + 1] + 1, above[at] + (letter != each)))
    return row[-1] - sum(letter in name for letter in set(other))


def unknown(name: str, names: list[str]) -> str:
    """A message. One of the equation's `names`, or a letter, is more likely a product."""
    text = f"No function {name if len(name) < 9 else name[:6] + '…'}. "
    if len(name) == 1 or name in names or name == "pi":
        return text + "Missing *?"
    name = name.lower()[:12]
    ours = _OTHERS.partition(f" {name}:")[2].partition(" ")[0]
    # One that begins the name, as cos does cosine, is nearer than any other.
    distance, nearest = min(
        (_distance(name, each) - 99 * name.startswith(each), each) for each in FUNCTIONS + CALLS
    )
    return text + "Try " + (ours or nearest) if ours or distance <= 0 else text[:-2]
