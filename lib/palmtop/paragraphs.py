"""Text that runs over several lines."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.screen import Screen


def wrap(screen: "Screen", text: str, width: int, bold: bool = False) -> list[str]:
    """Lines break at spaces, and inside a word that is wider than a whole line."""
    measure, room = (screen.bold if bold else screen.standard).measure, screen.px(width)
    space, lines = measure(" "), []
    for rest in text.split("\n"):
        line: list[str] = []
        used = -space
        for word in rest.split(" "):
            size = measure(word)
            if line and used + space + size >= room:
                lines.append(" ".join(line))
                line, used = [], -space
            while size > room:
                count = len(word)
                while count > 1 and measure(word[:count] + "-") > room:
                    count -= 1
                lines.append(word[:count] + "-")
                word = word[count:]
                size = measure(word)
            if word or line:
                line.append(word)
            used += space + size
        lines.append(" ".join(line))
    return lines


def paragraph(screen: "Screen", text: str, x: int, y: int, width: int, bold: bool = False) -> None:
    paint_lines(screen, wrap(screen, text, width, bold), x, y, bold)


def paint_lines(screen: "Screen", lines: list[str], x: int, y: int, bold: bool) -> None:
    for line in lines:
        screen.text(line, x, y, bold)
        y += 11
