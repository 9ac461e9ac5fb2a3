"""What an analysis has to say besides its numbers: findings, and the one error for input that cannot be used.

Messages are one line of plain text, and may quote the user's names and values. Show them as text, never as markup.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice


class Unusable(ValueError):
    """The file or a choice cannot be used. The message names the cause and the fix.

    `option` is the field of `ReadOptions` or `Spec` that the fix would change, if there is one. So a page can point
    at its control, and the command can name its flag.
    """

    def __init__(self, message: str, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option


@dataclass(frozen=True)
class Finding:
    """Something that the reader should know.

    kind     About the file: "encoding", "header", "sheet", "skipped_rows", "short_rows", "line_breaks",
             "repeated_name".
             About a column: "unit", "decimal", "spellings", "missing_markers", "not_numbers", "days".
             Left out: "missing_rows", "identifier", "date", "empty", "unreadable", "constant", "redundant".
             About the model: "event", "lost_class", "separation", "unfinished", "few_events", "penalty", "firth",
             "shifted_probabilities", "withheld", "hauck_donner".
             About predictions: "unseen_level", "extrapolation", "separated_folds".
    columns  The columns or terms that it is about.
    rows     The file's row numbers that it is about: all of them, where the message lists a few.
    option   As in `Unusable`.
    """

    kind: str
    message: str
    columns: tuple[str, ...] = ()
    rows: tuple[int, ...] = ()
    option: str | None = None

    @property
    def serious(self) -> bool:
        """Whether it limits what the result may be used for."""
        return self.kind in _SERIOUS


_SERIOUS = {"separation", "unfinished", "few_events", "shifted_probabilities", "hauck_donner", "separated_folds"}


def printable(text: str) -> str:
    """One line, with the characters that would steer a terminal written out as escapes."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def quoted(text: str) -> str:
    return f'"{printable(text if len(text) <= 60 else text[:57] + "...")}"'


def listed(items: Iterable[str], total: int, most: int = 8) -> str:
    """The first few of `total` items, as in "a, b and 3 more"."""
    shown = list(islice(items, most))
    if total > most:
        shown.append(f"{total - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def named(names: Sequence[str]) -> str:
    return listed(map(quoted, names), len(names))


def counted(count: float, noun: str) -> str:
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"


def row_list(rows: Sequence[int]) -> str:
    return f"row{'' if len(rows) == 1 else 's'} {listed(map(str, rows), len(rows))}"
