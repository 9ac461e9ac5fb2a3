import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "core.md"


def test_the_examples_run_and_their_assertions_hold():
    examples = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    assert len(examples) > 3
    # A checkout has the package under its short name.
    exec("\n".join(examples).replace("logitlab.core", "core"), {})
