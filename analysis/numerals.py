"""Numbers as people write them: 1,234.5 or 1.234,5, with a unit or a currency, negative in several ways."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

NA_LIKE = frozenset({"na", "n/a", "n.a.", "n.a", "<na>", "nan", "null", "\\n", "?"})
"""Missing among numbers. Among words they may be real: NA is North America too."""
SHEET_ERRORS = frozenset({"#n/a", "#null!", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#nv"})
NO_NUMBER = NA_LIKE | SHEET_ERRORS | {"", ".", "..", "-", "--", "–", "—", "none", "missing", "unknown", "nat"}

_CURRENCY = "[$€£¥₹]"
_DRESSED = (
    rf"^'?(?P<open>\(?)(?P<sign>[-+]?) ?(?P<currency>{_CURRENCY}?) ?(?P<inner>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?[.,]?(?:[eE][-+]?\d+)?) ?"
    rf"(?P<unit>(?:%|{_CURRENCY}|[\pL°][\pL°/]*[23]?\.?)?)(?P<close>[-)]?)$"
)
_CLEARLY_DECIMAL = re.compile(r"[-+]?(?:(?:0?|\d{4,})([.,])\d+|\d+([.,])(?:\d{1,2}|\d{4,}|\d+[eE].+))")


@dataclass(frozen=True, eq=False)
class Numerals:
    """One entry for each text.

    values     NaN where it is not a number.
    units      What stood beside it: a position in `unit_names`, whose first is "".
    decimal    The mark that the texts show, if they show one.
    ambiguous  The position of a text such as 1,234, if nothing tells which of its two meanings holds.
    """

    values: np.ndarray
    units: np.ndarray
    unit_names: list[str]
    decimal: str | None
    thousands: str | None
    ambiguous: int | None


def plain_numbers(cells: pa.ChunkedArray, decimal: str | None) -> tuple[np.ndarray, str | None, bool] | None:
    """The quick way, for bare numbers and NA: their values, their decimal mark, and whether there is an NA."""
    sample = [cell for cell in cells.slice(0, 30).to_pylist() if cell not in (None, "NA")]
    if not all(cell[-1].isdigit() and cell[0] in "+-.0123456789" for cell in sample):
        return None
    shown = next((match[1] or match[2] for cell in sample if (match := _CLEARLY_DECIMAL.fullmatch(cell))), None)
    mark = decimal or shown
    if mark != "." and pc.any(pc.match_substring(cells, ".")).as_py():
        return None
    if mark == ",":
        cells = pc.replace_substring(cells, ",", ".")
    is_na = pc.equal(cells, "NA")
    has_na = bool(pc.any(is_na).as_py())
    cells = pc.if_else(is_na, None, cells) if has_na else cells
    try:
        cells.slice(0, 30).cast(pa.float64())  # failing on every row of a long column is slow
        values = cells.cast(pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        return None
    return (values, shown, has_na) if np.isfinite(values).sum() == len(cells) - cells.null_count else None


def read_numerals(texts: pa.Array, decimal: str | None) -> Numerals:
    """The decimal mark is decided for all the texts at once: a single 0,5 shows that 1,096 is not a thousand."""
    if not pc.all(pc.string_is_ascii(texts)).as_py():
        texts = pc.replace_substring(
            pc.replace_substring_regex(pc.utf8_normalize(texts, "NFKC"), "[−–]", "-"), "’", "'"
        )
    parts = pc.extract_regex(texts, _DRESSED)

    def part(name: str) -> pa.Array:
        return pc.struct_field(parts, name).fill_null("")

    def is_(name: str, text: str) -> np.ndarray:
        return _mask(pc.equal(part(name), text))

    digits, bracketed = part("digits"), is_("open", "(")
    minuses = sum([bracketed, is_("sign", "-"), is_("inner", "-"), is_("close", "-")], np.zeros(len(texts)))
    sound = (bracketed == is_("close", ")")) & (minuses < 2)
    fits = {mark: sound & matches(digits, _grammar(mark)) for mark in decimal or ".,"}
    mark = max(fits, key=lambda mark: fits[mark].sum())
    good, marked = fits[mark], fits[mark] & matches(digits, "[.,]")
    undecided = decimal is None and marked.any() and (fits["."] == fits[","]).all()
    grouping = "[' ,]" if mark == "." else "[' .]"
    grouped = np.flatnonzero(good & matches(digits, grouping))
    bare = pc.replace_substring(pc.replace_substring_regex(digits, grouping, ""), ",", ".")
    values = pc.if_else(pa.array(good), bare, None).cast(pa.float64()).to_numpy(zero_copy_only=False)
    units = pc.binary_join_element_wise(part("currency"), part("unit"), "")
    units = pa.concat_arrays([pa.array([""]), units]).dictionary_encode()
    return Numerals(
        values=np.where(minuses > 0, -values, values),
        units=units.indices.to_numpy()[1:],
        unit_names=units.dictionary.to_pylist(),
        decimal=mark if marked.any() and not undecided else None,
        thousands=re.findall(grouping, digits[int(grouped[0])].as_py())[0] if len(grouped) else None,
        ambiguous=int(marked.argmax()) if undecided else None,
    )


def _grammar(decimal: str) -> str:
    point, group = (r"\.", "[' ,]") if decimal == "." else (",", "[' .]")
    lakhs = r"(?:,\d\d)*" if decimal == "." else ""
    whole = rf"(?:\d+|[1-9]\d{{0,2}}{lakhs}(?:{group}\d{{3}})+)"
    return rf"^(?:{whole}(?:{point}\d*)?|(?:\d*{point})?\d+(?:[eE][-+]?\d+)?)$"


def matches(texts: pa.Array, pattern: str) -> np.ndarray:
    return _mask(pc.match_substring_regex(texts, pattern))


def _mask(flags: pa.Array) -> np.ndarray:
    return flags.to_numpy(zero_copy_only=False)
