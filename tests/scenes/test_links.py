"""Links live in teachers' slides, so the names, option ids, ranges and defaults behind them must stay.

`python -m tests.scenes.test_links` records the present ones, after a setting has been added.
"""

import json
from pathlib import Path

import pytest

import scenes
from scenes.kit.settings import Choice, LogSlider, Several, Slider

RECORD = Path(__file__).with_name("links.json")


def link_format(name):
    """For each setting, its default and then the other values that a link may hold."""
    scene = scenes.find(name)
    found = {}
    for setting, kind in scene.kinds(scene.start()).items():
        values = list(kind.options) if isinstance(kind, Choice | Several) else []
        values += [kind.text(kind.low), kind.text(kind.high)] if isinstance(kind, Slider | LogSlider) else []
        if not kind.private:
            found[setting] = " ".join([kind.text(kind.default), *values])
    return found


@pytest.mark.parametrize("name", scenes.NAMES)
def test_recorded_links_still_mean_the_same(name):
    scene, now = scenes.find(name), link_format(name)
    for setting, recorded in json.loads(RECORD.read_text("utf-8"))[name].items():
        default, *values = recorded.split(" ")
        assert now[setting].split(" ")[0] == default, setting
        for value in values:
            assert scene.read({setting: value})[1] == {}, setting


if __name__ == "__main__":
    RECORD.write_text(json.dumps({name: link_format(name) for name in scenes.NAMES}, indent=1) + "\n", "utf-8")
