"""`logitlab [Streamlit's flags]` serves the app, and `logitlab fit FILE ...` analyses a file."""

import sys
from pathlib import Path

APP = Path(__file__).resolve().parent.parent / "app.py"
USAGE = """\
usage: logitlab [STREAMLIT'S FLAGS]
       logitlab fit FILE --target COL [OPTIONS]

  logitlab        Serve the app. It takes the flags of `streamlit run`, such as --server.port 8600.
  logitlab fit    Fit a logistic regression to a CSV, TSV, Excel or Parquet file. See `logitlab fit --help`."""


def main(arguments: list[str]) -> None:
    # Each branch imports only what it needs, so that the command starts quickly and without Streamlit.
    if arguments[:1] == ["fit"]:
        from ui import fit_command

        sys.exit(fit_command.main(arguments[1:]))
    elif arguments[:1] in (["--help"], ["-h"]):
        print(USAGE)
    elif arguments and not arguments[0].startswith("-"):
        print(f"logitlab: There is no command {arguments[0]!r}. See `logitlab --help`.", file=sys.stderr)
        sys.exit(2)
    else:
        from streamlit.web import cli

        cli.main(["run", str(APP), *arguments], prog_name="logitlab")
