"""Adds the stock equations that a book lacks."""

from engine.equations.book import MOST_EQUATIONS, TEXT_BYTES, Book

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.equations.app import App


def restock(app: "App") -> tuple[str, str]:
    """Gives an alert's sign and message. An equation of the same title is left as it is."""
    book, stock, added, left = app.book, Book(), [], []
    titles = [book.heading(at).name.strip().lower() for at in range(len(book.entries))]
    for at, entry in enumerate(stock.entries):
        title = stock.heading(at).name
        if title.lower() in titles:
            continue
        if len(book.entries) < MOST_EQUATIONS and book.size() + len(entry) < TEXT_BYTES:
            app.chosen = len(book.entries)
            book.entries.append(entry)
            added.append(title)
        else:
            left.append(title)
    message = ("Added: " + ", ".join(added) + ". ") * bool(added)
    if left:
        return "!", message + "No room for " + ", ".join(left) + "."
    return "i", message or "The list has them all."
