"""Text that somebody else wrote, made safe for Streamlit's Markdown."""

import re


def literal(text: object) -> str:
    """A code span, inside which no image, link, tag or formula is read."""
    line = " ".join(str(text).split()) or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"
