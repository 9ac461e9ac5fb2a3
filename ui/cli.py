"""`logitlab [Streamlit's flags]` serves the app."""

from pathlib import Path

APP = Path(__file__).resolve().parent.parent / "app.py"


def main(arguments: list[str]) -> None:
    from streamlit.web import cli

    cli.main(["run", str(APP), *arguments], prog_name="logitlab")
