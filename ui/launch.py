"""The console script. It is imported as `logitlab.ui.launch`; all else is imported from the app's own folder."""

import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    from ui import cli

    cli.main(sys.argv[1:])
