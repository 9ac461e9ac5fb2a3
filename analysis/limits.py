"""How much input is taken. Each limit is checked before the memory that it guards is spent."""

from analysis.findings import Unusable

FILE_BYTES = 200 * 2**20
UNPACKED_BYTES = 2**30
COLUMNS = 5_000
CELLS = 60_000_000
WORKBOOK_CELLS = 20_000_000
TERMS = 1_000
CLASSES = 50
COEFFICIENTS = 3_000  # terms × classes; the solver holds the square of this many numbers
DESIGN_CELLS = 100_000_000  # rows × (terms + classes)
DEGREE = 10


def check_file(size: int) -> None:
    if size > FILE_BYTES:
        raise Unusable(f"The file is over the limit of {FILE_BYTES >> 20} MB. Keep only the columns that you need.")


def check_unpacked(size: int) -> None:
    if size > UNPACKED_BYTES:
        raise Unusable(
            f"The file unpacks to {size >> 20:,} MB, and the limit is {UNPACKED_BYTES >> 20:,} MB. "
            "Save only the table that you need."
        )


def check_shape(rows: int, columns: int, cells: int = CELLS) -> None:
    if columns > COLUMNS or rows * columns > cells:
        raise Unusable(
            f"The table spans {rows:,} rows and {columns:,} columns, and the limit is {COLUMNS:,} columns and "
            f"{cells:,} cells. Delete the rows and columns that you do not need."
        )


def check_model(rows: int, terms: int, classes: int, widest: str) -> None:
    """`widest` describes where most of the terms come from."""
    if terms > TERMS:
        cause = f"The model would have {terms:,} terms, and the limit is {TERMS:,}"
    elif terms * classes > COEFFICIENTS:
        cause = f"{terms:,} terms for each of {classes} classes are over the limit of {COEFFICIENTS:,} coefficients"
    elif rows * (terms + classes) > DESIGN_CELLS:
        cause = f"{rows:,} rows of {terms:,} terms and {classes} classes are over the limit of {DESIGN_CELLS:,} numbers"
    else:
        return
    raise Unusable(f"{cause}{widest}. Choose fewer features.", "features")
