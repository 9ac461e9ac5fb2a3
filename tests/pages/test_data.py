import io
import json

import pandas as pd
import pytest

from analysis import bundled
from scenes.data.settings import METHODS, VIEWS
from scenes.kit import uploads
from tests.apps import ROOT, frame, open_page, run, stage_data, unfold
from tests.figures import readouts
from tests.scenes.test_data import TRIAL


@pytest.fixture(autouse=True)
def _end_visits():
    yield
    for visit in uploads.visits():
        uploads.end(visit)


def upload(app, content, name="trial.csv"):
    content = content.encode() if isinstance(content, str) else content
    app.file_uploader[0].set_value((name, content, "application/octet-stream"))
    return run(app)


def choose(app, name, value):
    unfold(app)
    widgets = [*app.selectbox, *app.multiselect, *app.toggle, *app.number_input, *app.text_input]
    next(each for each in widgets if each.key == f"choose-{name}").set_value(value)
    return unfold(app)


def view(app, name):
    next(each for each in app.get("button_group") if each.key == "data-view").set_value(name)
    return run(app)


def press(app, label):
    next(each for each in app.button if each.label.startswith(label)).click()
    return run(app)


def estimates(app):
    rows = frame(view(app, "table"))["panels"][0]["rows"]
    return {row[0]: float(row[1]["text"].replace("−", "-")) for row in rows}


@pytest.mark.parametrize("name", bundled.BUNDLED)
def test_each_bundled_set_opens_fitted_with_its_credit_in_every_view(name):
    app = open_page("data", data=name)
    assert frame(app)["panels"][0]["title"].startswith("Odds ratios for")
    assert any(bundled.BUNDLED[name].credit in caption.value for caption in app.caption)
    for each in VIEWS:
        assert frame(view(app, each))["panels"][0]["title"] != "Nothing to show here"


def test_choices_on_a_bundled_set_are_in_the_link_and_come_back_from_it():
    app = choose(open_page("data", data="anes96"), "features", ["age", "educ"])
    choose(choose(choose(app, "reference-0", "3"), "event", "0"), "interactions", [("age", "educ")])
    assert "age·educ[7]" in estimates(app) and "educ[3]" not in estimates(app)
    assert frame(open_page("data", **stage_data(app)["link"])) == frame(app)


@pytest.mark.parametrize("method", METHODS)
def test_each_method_fits(method):
    app = choose(upload(open_page("data"), TRIAL), "method", method)
    assert readouts(frame(app))["Method"][:2] == METHODS[method][:2]


def test_an_upload_and_its_names_stay_out_of_the_link_and_of_live_requests():
    app = choose(choose(upload(open_page("data"), TRIAL), "event", "no"), "reference-0", "b")
    assert set(estimates(app)) == {"intercept", "dose", "arm[a]", "arm[c]"}
    assert set(app.query_params) == {"data", "view"}
    assert set(stage_data(app)["link"]) == {"data", "view", "upload"}


def test_a_workbook_a_parquet_file_and_pasted_cells_give_the_same_fit():
    table, app = pd.read_csv(io.StringIO(TRIAL)), open_page("data")
    expected = estimates(upload(app, TRIAL))
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        table.to_excel(writer, sheet_name="all", index=False)
        table[:30].to_excel(writer, sheet_name="some", index=False)
    assert estimates(upload(app, table.to_parquet(), "trial.parquet")) == expected
    assert estimates(upload(app, book.getvalue(), "trial.xlsx")) == expected
    assert readouts(frame(view(choose(view(app, "data"), "sheet", "some"), "odds")))["Rows fitted"] == "30 of 30"
    app.text_area[0].set_value(TRIAL.replace(",", "\t"))
    assert estimates(press(app, "Use these cells")) == expected


def test_na_in_the_target_is_not_offered_as_an_event():
    app = upload(open_page("data"), TRIAL.replace("no", "NA", 1))
    assert app.selectbox(key="choose-event").options == ["no", "yes"]


def test_files_that_differ_in_one_cell_get_their_own_results():
    app = open_page("data")
    assert estimates(upload(app, TRIAL)) != estimates(upload(app, TRIAL.replace("no", "yes", 1)))


def test_a_bad_file_or_a_bad_reading_loses_no_choice():
    app = choose(choose(upload(open_page("data"), TRIAL), "event", "no"), "features", ["dose"])
    before = estimates(choose(app, "method", "firth"))
    upload(app, b"PK\x03\x04 and then nothing", "broken.xlsx")
    assert "could not be read" in app.error[0].value
    assert estimates(press(app, "Go back")) == before
    choose(choose(view(app, "data"), "header", 3), "header", None)
    assert estimates(app) == before
    assert estimates(upload(app, "a,b\n1,2\n") and upload(app, TRIAL)) == before
    assert estimates(choose(choose(app, "data", "iris"), "data", "mine")) == before


def test_separation_names_its_cause_and_one_click_mends_it():
    app = upload(open_page("data"), (ROOT / "tests/analysis/cases/complete_separation.csv").read_bytes())
    assert "Complete separation" in frame(app)["note"]["text"]
    assert readouts(frame(press(app, "Use Firth's method")))["Method"] == "Firth's method"
    assert frame(press(choose(app, "method", "mle"), "Add an L2"))["panels"][0]["title"].startswith("Odds ratios")


def test_it_says_what_was_left_out_and_a_column_with_a_bad_cell_comes_back_in_one_click():
    rows = TRIAL.replace("\n5,", "\nfive,").replace(",b,", ",,", 1).splitlines()
    app = upload(open_page("data"), "\n".join(f"{at or 'id'},{'x' if at else 'site'},{r}" for at, r in enumerate(rows)))
    assert frame(app)["note"]["tone"] == "warn" and '"five" in row 7' in frame(app)["note"]["text"]
    assert "dose" in estimates(press(app, "Read `dose` as numbers"))
    told = " ".join(each.value for each in app.text)
    assert all(words in told for words in ('"id": it looks like an identifier', '"site": it is the same', "3 and 7"))


def test_an_upload_beyond_the_allowance_is_refused_and_the_last_one_stays(monkeypatch):
    app = upload(open_page("data"), TRIAL)
    before = estimates(app)
    monkeypatch.setenv("LOGITLAB_UPLOAD_MEMORY_MB", "1")
    upload(app, TRIAL * 3000)
    assert "the server allows 1 MB" in app.error[0].value
    assert estimates(app) == before


def test_both_pages_say_when_the_upload_has_gone():
    assert "no longer here" in open_page("data", data="mine").warning[0].value
    assert "Your data is not here" in open_page("playground", data="mine").warning[0].value


def test_forgetting_frees_all_that_the_visit_held():
    app = upload(open_page("data"), TRIAL)
    assert uploads.used() > 0
    press(app, "Forget it now")
    assert uploads.used() == 0 and "cured" not in json.dumps(stage_data(app))


def test_a_damaged_link_says_what_it_ignored():
    app = open_page("data", target="height", degree="99")
    assert "`target` names something" in app.warning[0].value and "`degree` must be" in app.warning[0].value
    assert readouts(frame(app))["Event"] == "diagnosis = malignant"


def rows_of(header, row, count=60):
    return header + "\n" + "\n".join(row(at) for at in range(count))


ODD_FILES = {
    "one column": rows_of("y", lambda at: f"{at % 2}"),
    "one row": "x,y\n1,0\n",
    "no rows": "x,y\n",
    "empty": "",
    "a measurement as the target": rows_of("x,y", lambda at: f"{at / 7},{at * 1.37}"),
    "proportions": rows_of("x,result", lambda at: f"{at / 7},{at * 7 % 10 / 10}"),
    "huge and tiny": rows_of("a,b,y", lambda at: f"{at % 9}e150,{at % 7}e-150,{at % 2}"),
    "far from zero": rows_of("a,b,y", lambda at: f"{10**12 + at % 9},{at % 7},{at % 2}"),
    "one event": rows_of("a,b,y", lambda at: f"{at % 9},{at % 7},{int(at == 31)}"),
    "constant": rows_of("a,b,y", lambda at: f"1,k,{at % 2}"),
    "twenty classes": rows_of("a,b,label", lambda at: f"{at * 7 % 13},{at % 11},c{at % 20}", 600),
    "many levels": rows_of("a,b,y", lambda at: f"g{at % 31},{at % 11},{at % 2}", 400),
    "wide": rows_of(
        ",".join(f"x{j}" for j in range(70)) + ",y",
        lambda at: ",".join(str(hash((at, j)) % 9) for j in range(70)) + f",{at % 2}",
        400,
    ),
    "a column named intercept": rows_of("intercept,b,y", lambda at: f"{at % 9},{at % 7},{at % 2}"),
    **{path.stem: path.read_bytes() for path in sorted((ROOT / "tests/analysis/cases").glob("*.csv"))[::3]},
}


@pytest.mark.parametrize("content", ODD_FILES.values(), ids=ODD_FILES)
def test_an_odd_file_gets_a_result_or_a_reason_in_every_view(content):
    app = upload(open_page("data"), content)
    if not app.get("bidi_component"):
        assert "could not be read" in app.error[0].value
        return
    for each in VIEWS:
        assert frame(view(app, each))["note"]["headline"]


def test_counts_open_on_a_column_that_varies_and_ask_for_their_trials():
    app = upload(open_page("data"), "dose,dead,n\n1,1,20\n2,4,20\n3,9,20\n4,13,20\n5,18,20\n6,20,20\n")
    assert "name the column of trials" in frame(app)["note"]["text"]
    assert estimates(choose(app, "trials", "n"))["dose"] == pytest.approx(1.259, abs=0.005)
