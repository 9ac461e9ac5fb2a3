"""`logitlab fit`: flags in, an analysis out."""

import csv
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from analysis import limits
from analysis.findings import Unusable, printable, quoted
from ui.fit_flags import FLAGS, parse

if TYPE_CHECKING:
    from analysis.api import ReadOptions, Spec, Table


def main(arguments: list[str]) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a terminal may lack the file's letters
    try:
        given = parse(arguments)
        with _without_pandas():
            print(_run(_contents(given["file"]), given), flush=True)
    except Unusable as error:
        flag = f" ({FLAGS[error.option]})" if error.option else ""
        print(f"logitlab fit: {printable(str(error))}{flag}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


class _NoPandas:
    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("The command runs without pandas.", name=name)


@contextmanager
def _without_pandas() -> Iterator[None]:
    """Arrow imports pandas if it can, only to ask whether a list is a Series. That takes longer than most fits."""
    sys.meta_path.insert(0, finder := _NoPandas())
    try:
        yield
    finally:
        sys.meta_path.remove(finder)


def _contents(path: str) -> bytes:
    try:
        with sys.stdin.buffer if path == "-" else open(path, "rb") as file:
            limits.check_file(os.fstat(file.fileno()).st_size)
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Unusable(f"Cannot open {quoted(path)}: {error.strerror}. Check the path.") from None


def _run(data: bytes, given: dict[str, Any]) -> str:
    # Imported late, so that help and mistakes in the flags are answered at once.
    from analysis import api
    from ui import fit_output

    try:
        _progress(0.0, "Reading the file")
        table = api.read(data, _options(given))
        analysis = api.analyse(table, _spec(given, table), _progress)
        report = fit_output.gather(analysis)
    finally:
        _progress(1.0, "")
    return fit_output.as_json(report) if given.get("json") else fit_output.as_text(report)


def _progress(share: float, doing: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{doing:<60}\r", end="", file=sys.stderr, flush=True)


def _options(given: dict[str, Any]) -> "ReadOptions":
    from analysis.api import SEPARATORS, ReadOptions

    chosen = {field.name: given[field.name] for field in fields(ReadOptions) if field.name in given}
    marks = {name: mark for mark, name in SEPARATORS.items()} | {"\\t": "\t", "point": "."}
    chosen |= {option: marks.get(chosen[option], chosen[option]) for option in {"separator", "decimal"} & set(chosen)}
    types = tuple(_pairs(text, "types")[-1] for text in given.get("types", ()))
    chosen |= {"types": types, "missing": tuple(given.get("missing", ()))}
    return ReadOptions(**chosen)


def _spec(given: dict[str, Any], table: "Table") -> "Spec":
    from analysis.api import Spec

    chosen = {field.name: given[field.name] for field in fields(Spec) if field.name in given}
    if "features" in given:
        chosen["features"] = _names(given["features"], table)
    chosen["interactions"] = tuple(_names(text, table) for text in given.get("interactions", ()))
    if any(len(pair) != 2 for pair in chosen["interactions"]):
        raise Unusable("An interaction takes two features, with a comma between them.", "interactions")
    # A name or a level may itself hold an equals sign.
    readings = [_pairs(text, "references") for text in given.get("references", ())]
    chosen["references"] = tuple(max(pairs, key=lambda pair: pair[0] in table.names) for pairs in readings)
    return Spec(**chosen)


def _names(text: str, table: "Table") -> tuple[str, ...]:
    """A list of columns. A name that holds a comma may stand bare if it is alone, and otherwise in quotes."""
    if text in table.names:
        return (text,)
    return tuple(name for name in next(csv.reader([" ".join(text.split())], skipinitialspace=True), []) if name)


def _pairs(text: str, option: str) -> list[tuple[str, str]]:
    """Each way to read NAME=VALUE."""
    if "=" not in text:
        raise Unusable(f"{quoted(text)} needs the form COLUMN=VALUE.", option)
    return [(text[:i], text[i + 1 :]) for i, character in enumerate(text) if character == "="]
