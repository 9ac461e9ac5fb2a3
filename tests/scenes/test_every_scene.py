"""What holds for every scene. A new one is picked up by its name."""

import json
import random

import pytest

import scenes
from scenes.kit.frame import encode
from scenes.kit.settings import END, Choice, LogSlider, Rows, Several, Slider, Step, Toggle
from tests.figures import sound

every_scene = pytest.mark.parametrize("scene", [scenes.find(name) for name in scenes.NAMES], ids=scenes.NAMES)
EXPERIMENTS = {
    f"{name}-{each.id}": (scenes.find(name), each) for name in scenes.NAMES for each in scenes.find(name).experiments
}


def extremes(kind):
    match kind:
        case Slider():
            return [kind.low, kind.high]
        case LogSlider():
            return [kind.stops[0], kind.stops[-1]]
        case Choice():
            return list(kind.options)
        case Several():
            return [(), tuple(kind.options)]
        case Toggle():
            return [False, True]
        case Step():
            return [0, 1, END]
        case Rows():
            return [(), kind.default[:1], kind.default[:1] + kind.default[-1:]]
    return []


def drawn(scene, settings):
    try:
        return sound(json.loads(encode(scene.draw(settings))))
    except Exception as error:
        error.add_note(f"link: {scene.link(settings)}")
        raise


def each_view(scene):
    start = scene.start()
    views = scene.kind("view", start).options if hasattr(start, "view") else []
    return [scene.start(view=view) for view in views] or [start]


@pytest.mark.parametrize(("scene", "experiment"), EXPERIMENTS.values(), ids=EXPERIMENTS)
def test_the_answer_of_each_experiment_is_true(scene, experiment):
    settings = scene.start(**experiment.settings)
    assert experiment.check(settings)
    assert "nan" not in experiment.answer(settings).split()
    drawn(scene, settings)


@every_scene
def test_experiments_and_presets_use_values_that_the_controls_can_show(scene):
    for changes in [*(each.settings for each in scene.experiments), *scene.presets.values()]:
        settings = scene.start(**changes)
        assert {name: getattr(settings, name) for name in changes} == changes
        drawn(scene, settings)


@every_scene
def test_defaults_are_values_that_the_controls_can_show(scene):
    for name, kind in scene.kinds(scene.start()).items():
        if extremes(kind):
            assert kind.parse(kind.text(kind.default)) == kind.default, name


@every_scene
def test_each_setting_at_its_ends_gives_a_figure_and_a_link_that_restores_it(scene):
    for start in each_view(scene):
        for name, kind in scene.kinds(start).items():
            for value in extremes(kind):
                settings = scene.change(start, {name: value})
                assert scene.read(scene.link(settings)) == (settings, {})
                drawn(scene, settings)


@every_scene
def test_random_mixes_of_extreme_settings_give_a_figure(scene):
    rng = random.Random(0)
    for _ in range(40):
        settings = scene.start()
        for name in scene.kinds(settings):
            if (values := extremes(scene.kind(name, settings))) and rng.random() < 0.6:
                settings = scene.change(settings, {name: rng.choice(values)})
        drawn(scene, settings)


@every_scene
def test_each_handle_can_go_to_every_corner_and_the_middle(scene):
    for start in each_view(scene):
        for plot in scene.draw(start).panels:
            for handle in getattr(plot, "handles", []):
                places = [(plot.x.at(x), plot.y.at(y)) for x, y in [(0, 0), (0, 1), (1, 0), (1, 1), (0.5, 0.5)]]
                edits = [{"gesture": handle["gesture"], "drag": [*to, handle["x"], handle["y"]]} for to in places]
                moved = [scene.edit(start, edit) for edit in edits]
                assert len(set(moved)) > 1
                for settings in moved:
                    drawn(scene, settings)
