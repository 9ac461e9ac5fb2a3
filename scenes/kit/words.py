"""Numbers as people read them."""

import math
from collections.abc import Iterable

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
MISSING = "–"


def power_of_ten(power: int) -> str:
    return f"{10.0**power:g}" if -3 <= power <= 3 else "10" + str(power).translate(_RAISED)


def number(value: float, decimals: int = 2) -> str:
    """Fixed decimals and a real minus sign; a power of ten when huge; a dash where there is no number."""
    if not abs(value) < 1e6:
        return figures(value, 2)
    return f"{value:z,.{decimals}f}".replace("-", "−")


def figures(value: float, count: int = 3) -> str:
    """That many significant figures, for values whose size is not known in advance."""
    if not math.isfinite(value):
        return MISSING if math.isnan(value) else "∞" if value > 0 else "−∞"
    digits, _, power = f"{value:.{count - 1}e}".partition("e")
    if -4 <= int(power) < 6:
        return f"{value:z,.{max(count - 1 - int(power), 0)}f}".replace("-", "−")
    return f"{digits.replace('-', '−')}×10{str(int(power)).translate(_RAISED)}"


def percent(share: float, decimals: int = 0) -> str:
    return MISSING if math.isnan(share) else f"{share:.{decimals}%}"


def count(amount: int, thing: str, things: str | None = None) -> str:
    return f"{amount:,} {thing if amount == 1 else things or thing + 's'}"


def tex(text: str) -> str:
    """One of the above, for use inside a formula."""
    digits, times, power = text.partition("×10")
    if times:
        digits += r"\times10^{" + power.translate({raised: plain for plain, raised in _RAISED.items()}) + "}"
    return digits.replace("−", "-").replace(",", "{,}").replace("%", r"\%").replace(MISSING, r"\text{–}")


def listed(values: Iterable[float], decimals: int = 2) -> str:
    """A point or a vector: (1.79, 2.83)."""
    return f"({', '.join(number(value, decimals) for value in values)})"


def tex_listed(values: Iterable[float], decimals: int = 2) -> str:
    """The same, for use inside a formula."""
    return "(" + r",\ ".join(tex(number(value, decimals)) for value in values) + ")"
