import csv
import gc
import io
import json
import runpy
import threading
import weakref
import zipfile
from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.metrics import confusion_matrix, roc_auc_score

from analysis import api, bundled
from analysis.export import downloads
from scenes import playground
from scenes.data import SCENE, result, source, takeaway
from scenes.data.figures import show
from scenes.data.report import report
from scenes.data.settings import VIEWS
from scenes.kit import requests, uploads
from scenes.kit.frame import encode
from tests.figures import points, readouts, shown, sound

FORMULA = "y ~ mean_radius + mean_texture + mean_smoothness + mean_concavity + mean_symmetry"
TRIAL = "dose,arm,cured\n" + "".join(
    f"{dose},{'abc'[dose % 3]},{'yes' if dose * 7 % 11 + dose / 6 > 8 else 'no'}\n" for dose in range(48)
)


@pytest.fixture(scope="module")
def oracle():
    table = bundled.table("wdbc").assign(y=lambda table: 1 * (table.diagnosis == "malignant"))
    return smf.logit(FORMULA, table).fit(disp=False)


@pytest.fixture
def visit():
    visit = uploads.begin("a session")
    yield visit
    uploads.end(visit)


def fitted(text=None, **changes):
    s = SCENE.start(**changes)
    options = source.read_options(s)
    table = source.Source("a file", source.read(text, options)) if text else source.bundled_source(s.data, options)
    spec = source.spec_of(table, s)
    made = result.fit(table, spec, s.profile, result.Cost.of(table.table, spec, s.profile))
    made.work_out("threshold")
    made.work_out("influence")
    return made


def number(text):
    return float(text.replace("−", "-"))


def test_the_table_and_the_forest_plot_agree_with_statsmodels(oracle):
    sheet = shown(SCENE, view="table")["panels"][0]
    assert [number(row[1]["text"]) for row in sheet["rows"]] == pytest.approx(oracle.params.tolist(), rel=1e-3)
    assert [number(row[2]) for row in sheet["rows"]] == pytest.approx(oracle.bse.tolist(), rel=1e-3)
    assert {row[sheet["columns"].index("Interval by")] for row in sheet["rows"]} == {"profile likelihood"}
    forest = shown(SCENE)["panels"][0]
    assert 10 ** points(forest, "term 0")[0, 0] == pytest.approx(np.exp(oracle.params["mean_radius"]))
    assert 10 ** points(forest, "term 2")[0, 0] == pytest.approx(np.exp(0.01 * oracle.params["mean_smoothness"]))


def test_the_boundary_is_where_the_odds_are_even_and_each_point_has_its_own_class(oracle):
    plot, table = shown(SCENE, view="boundary")["panels"][0], bundled.table("wdbc")
    line = pd.DataFrame(points(plot, "boundary"), columns=["mean_radius", "mean_texture"])
    held = {name: table[name].median() for name in oracle.params.index[3:]}
    assert oracle.predict(line.assign(**held)).tolist() == pytest.approx([0.5] * len(line), abs=1e-3)
    for trace in plot["still"]["data"]:
        assert trace["x"] == pytest.approx(table.mean_radius[table.diagnosis == trace["name"]].tolist())


def test_a_new_case_gets_the_models_probability_and_a_warning_outside_the_data(oracle):
    case = {name: bundled.table("wdbc")[name].median() for name in oracle.params.index[1:]} | {"mean_radius": 15}
    frame = shown(SCENE, view="predict", case="mean_radius:15")
    assert float(readouts(frame)["Probability"]) == pytest.approx(oracle.predict(pd.DataFrame([case]))[0], abs=1e-4)
    assert shown(SCENE, view="predict", case="mean_radius:99")["note"]["tone"] == "warn"


@pytest.mark.parametrize("cut", [0, 0.013, 0.5, 0.9, 1])
def test_the_threshold_counts_the_held_out_predictions(cut):
    judged = fitted(holdout=30).judged
    held, counts = judged.held_out, judged.classes[1].confusion(cut)
    assert list(vars(counts).values()) == confusion_matrix(held.y, held.p >= cut * (1 - 1e-12)).ravel().tolist()
    frame = shown(SCENE, view="threshold", holdout=30, threshold=cut)
    assert float(readouts(frame)["AUC"]) == pytest.approx(roc_auc_score(held.y, held.p), abs=1e-3)


MODELS = {
    "binary": {},
    "softmax": {"data": "penguins", "target": "species", "features": "bill_length_mm~body_mass_g"},
    "penalized softmax": {"data": "penguins", "target": "species", "method": "both", "tuned": False},
    "one against the rest": {
        "data": "iris",
        "event": "versicolor",
        "features": "sepal_width_cm~petal_width_cm",
        "degree": 2,
        "holdout": 25,
    },
    "counts": {"data": "challenger", "target": "n_distressed", "trials": "n_rings"},
    "weighted": {"data": "penguins", "balanced": True, "interactions": "species:body_mass_g"},
    "firth": {"data": "iris", "event": "setosa", "features": "petal_length_cm~sepal_width_cm", "method": "firth"},
    "a number as a category": {"data": "anes96", "references": "educ:3~PID:0"},
    "only categories": {"data": "penguins", "features": "species~island"},
    "no features": {"features": ()},
    "separated": {"data": "iris", "event": "setosa", "features": "petal_length_cm~sepal_width_cm"},
}


@pytest.mark.parametrize("changes", MODELS.values(), ids=MODELS)
def test_every_kind_of_model_draws_every_view_with_its_event_and_makes_a_report(changes):
    made, s = fitted(**changes), SCENE.start(**changes)
    for view in list(VIEWS)[1:]:
        frame = sound(json.loads(encode(show(made, replace(s, view=view)))))
        assert made.analysis.outcome.label in frame["readouts"][0]["value"]
    assert made.analysis.outcome.label.encode() in report(made, s)


@pytest.mark.parametrize("name", [name for name in MODELS if name not in ("separated", "no features")])
def test_the_exported_study_is_the_model_on_the_page(name):
    made = fitted(**MODELS[name])
    study = takeaway.study(made)
    assert study.best.parameters == pytest.approx(made.analysis.model.fit.parameters, rel=1e-5, abs=1e-6)
    assert [each.file_name for each in downloads(study)] == [e.file_name for e in downloads(takeaway.outline(made))]


def test_choices_that_the_table_lacks_are_passed_over_and_named():
    s = SCENE.start(target="height", features="mean_area~height", references="mean_area:tall")
    table = source.bundled_source(s.data, source.read_options(s))
    assert source.spec_of(table, s) == api.Spec("diagnosis", features=("mean_area",))
    assert source.strangers(table, s) == ["target", "features", "references"]


def test_a_live_request_starts_no_large_fit_and_a_token_finds_the_result(visit, monkeypatch):
    made = fitted(TRIAL)
    visit.keep("result", made)
    monkeypatch.setattr(api, "analyse", lambda *_: pytest.fail("A live request made a fit."))

    def ask(**link):
        request = {"scene": "data", "link": link | {"view": "threshold"}, "edits": [], "have": [], "pointer": None}
        return json.loads(requests.answer(json.dumps(request)))["frame"]

    assert ask(data="randhie", method="l1")["note"]["headline"] == "No result."
    assert ask(data="mine", upload="a guess")["note"]["headline"] == "No result."
    assert readouts(ask(data="mine", upload=visit.token))["Event"] == "cured = yes"


def test_the_playground_keeps_nothing_of_a_visit_that_has_ended(visit):
    visit.keep("pair", takeaway.pair(fitted(), "mean_radius", "mean_texture", 1))
    data = weakref.ref(visit.get("pair").data["train"])
    for view in "contours", "curve":
        frame = shown(playground.SCENE, data="mine", upload=visit.token, view=view, solver="newton")
        assert float(readouts(frame)["Test accuracy"][:-1]) > 80
    uploads.end(visit)
    gc.collect()
    assert data() is None


def test_memory_is_bounded_across_visits_and_comes_back(visit, monkeypatch):
    monkeypatch.setenv("LOGITLAB_UPLOAD_MEMORY_MB", str(10 + (uploads.used() >> 20)))
    other = uploads.begin("another session")
    other.keep("file", b"", 7 * 2**20)
    visit.keep("file", "small", 100)
    with pytest.raises(uploads.NoRoom, match="no room"):
        visit.keep("file", "large", 5 * 2**20)
    assert visit.get("file") == "small"
    uploads.end(other)
    visit.keep("file", "large", 5 * 2**20)
    assert visit.get("file") == "large"


def test_large_jobs_take_turns_and_small_ones_do_not_wait():
    waiting, done = threading.Event(), []

    def second():
        with uploads.job(0, True, lambda *_: waiting.set()):
            done.append("second")

    with uploads.job(0, True):
        (thread := threading.Thread(target=second)).start()
        assert waiting.wait(10)
        with uploads.job(0, False):
            done.append("small")
    thread.join()
    assert done == ["small", "second"]


def test_a_workbook_counts_for_what_it_unpacks_to():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * 10**6)
    assert source.reading_memory(packed.getvalue()) >= 10**6
    book = openpyxl.Workbook()
    book.active["ZZ9000"] = 1
    book.save(sparse := io.BytesIO())
    assert source.reading_memory(sparse.getvalue()) >= 8 * 702 * 9000


def test_an_unforeseen_error_does_not_quote_the_file():
    with pytest.raises(RuntimeError, match=r"^KeyError on private data$") as caught, uploads.discreetly():
        raise KeyError("salary")
    assert caught.value.__suppress_context__


def test_hostile_names_are_inert_in_the_predictions_and_the_script(tmp_path, capsys, monkeypatch):
    text = TRIAL.replace("dose", "x'''+exit(3)+'''").replace("arm", "=1+1").replace(",b,", ",@SUM(A1),")
    made = fitted(text)
    cells = [cell for row in csv.reader(io.StringIO(takeaway.predictions(made).decode("utf-8-sig"))) for cell in row]
    assert "'=1+1" in cells and not any(cell.startswith(("=", "@")) for cell in cells)
    (tmp_path / "script.py").write_bytes(downloads(takeaway.study(made))[0].content())
    monkeypatch.setattr("importlib.util.find_spec", lambda _: None)
    runpy.run_path(str(tmp_path / "script.py"))
    assert "'''+exit(3)+'''" in capsys.readouterr().out
