"""Cells, the templates that they are made from, and their two written forms.

A study's text reaches a file only through `literal`, as a Python string. Comments and Markdown are our own words.
"""

import json
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from string import Template

WIDTH = 110


@dataclass(frozen=True)
class Cell:
    """A heading and some Markdown, then code. Any of them may be empty."""

    heading: str
    prose: str
    code: str = ""


def fill(template: str, traits: Mapping[str, bool], **values: object) -> str:
    """Choose a template's lines, then put in its `$values`.

    A line that ends in `#? l1 !raw` is kept, without that mark, only for a study that is `l1` and not `raw`.
    """
    kept = []
    for line in template.strip("\n").splitlines():
        text, _, marks = line.partition("#?")
        if all(traits[mark.lstrip("!")] != mark.startswith("!") for mark in marks.split()):
            kept.append(text.rstrip())
    return Template("\n".join(kept).strip("\n")).substitute(values)


def one_line(text: str) -> str:
    """Without line ends, terminal escapes or marks that turn the writing's direction."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def literal(values: Iterable[object]) -> str:
    """Python source for a list of texts, of numbers, or of lists of numbers."""
    items = [repr(one_line(each) if isinstance(each, str) else each) for each in values]
    short = f"[{', '.join(items)}]"
    return short if len(short) < WIDTH - 30 else "[\n" + "".join(f"    {item},\n" for item in items) + "]"


def script(cells: Iterable[Cell]) -> str:
    """Editors read `# %%` as the start of a cell."""
    wrapper = textwrap.TextWrapper(WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)
    parts = []
    for cell in cells:
        paragraphs = [wrapper.fill(" ".join(paragraph.split())) for paragraph in cell.prose.split("\n\n")]
        comment = "\n".join(filter(None, [f"# %% {cell.heading}".rstrip(), "\n#\n".join(paragraphs)]))
        parts.append(f"{comment}\n\n{cell.code}".rstrip())
    return "\n\n\n".join(parts) + "\n"


def notebook(cells: Iterable[Cell]) -> str:
    """In nbformat 4.5."""
    written: list[dict[str, object]] = []

    def add(kind: str, text: str, **more: object) -> None:
        if text:
            source = text.splitlines(keepends=True)
            written.append({"cell_type": kind, "id": f"cell-{len(written)}", "metadata": {}, "source": source, **more})

    for cell in cells:
        heading = cell.heading and f"{'##' if written else '#'} {cell.heading}"
        add("markdown", f"{heading}\n\n{cell.prose}".strip())
        add("code", cell.code, execution_count=None, outputs=[])
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    whole = {"cells": written, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, indent=1, ensure_ascii=False) + "\n"
