"""What holds for every lesson page, driven through its own widgets. A new one is picked up from the navigation."""

import re

import pytest

import scenes
from scenes.kit.frame import encode
from scenes.kit.settings import Choice, LogSlider, Several, Slider
from tests.apps import frame, open_page, run, stage_data, unfold
from ui.course import TITLES

LESSONS = [name for name in TITLES if name in scenes.NAMES and scenes.find(name).experiments]
every_lesson = pytest.mark.parametrize("name", LESSONS)


def widgets(app, scene):
    found = [*app.slider, *app.select_slider, *app.selectbox, *app.toggle, *app.get("button_group")]
    return {each.key.removeprefix(f"{scene.name}-"): each for each in found if not each.disabled}


def ends(kind):
    match kind:
        case Slider():
            return [type(kind.step)(kind.low), type(kind.step)(kind.high)]
        case LogSlider():
            return [kind.stops[0], kind.stops[-1]]
        case Choice():
            return list(kind.options)
        case Several():
            return [[], list(kind.options)]
    return [False, True]


def settings_of(app, scene):
    """The settings on the screen, once the page is known to show their frame and no broken number."""
    frame(app)
    settings, faults = scene.read(stage_data(app)["link"])
    assert not faults
    assert stage_data(app)["frame"] == encode(scene.draw(settings)).decode()
    assert not any(re.search(r"(?<![\\\w])(nan|inf)\b", each.value) for each in [*app.latex, *app.markdown])
    return settings


@every_lesson
def test_it_has_its_five_parts(name):
    app = unfold(open_page(name))
    assert app.title[0].value.endswith("?")
    assert frame(app)["readouts"]
    assert 3 <= len(scenes.find(name).experiments) <= 5
    assert [each.label for each in app.expander if each.label != "Answer"][:2] == ["The maths", "The code"]
    assert len(app.latex) >= 2
    assert app.code
    assert all("def " in each.value for each in app.code)


@every_lesson
def test_every_control_goes_to_both_ends_and_through_every_option(name):
    scene, app, tried = scenes.find(name), open_page(name), set()
    pending = [{}]
    while pending:
        link = pending.pop(0)
        start = scene.read(link)[0]

        def restart(link=link):
            del app.session_state["record"]
            app.query_params.clear()
            app.query_params.update(link)
            return unfold(run(app))

        for setting in widgets(restart(), scene).keys() - tried:
            tried.add(setting)
            kind, before = scene.kind(setting, start), widgets(restart(), scene).keys()
            for value in ends(kind):
                if setting not in widgets(app, scene):
                    restart()
                widgets(app, scene)[setting].set_value(value)
                settings = settings_of(unfold(app), scene)
                assert getattr(settings, setting) == (tuple(value) if isinstance(kind, Several) else value)
                if widgets(app, scene).keys() - before - tried:
                    pending.append(scene.link(settings))
    assert tried


@every_lesson
def test_each_experiment_sets_the_controls_in_one_click(name):
    scene, app = scenes.find(name), open_page(name)
    for experiment in scene.experiments:
        app.button(key=f"try-{experiment.id}").click()
        unfold(app, answers=True)
        assert settings_of(app, scene) == scene.start(**experiment.settings)
        assert scene.answer(experiment) in [each.value for each in app.markdown]
