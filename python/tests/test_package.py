import datetime
import json
import multiprocessing
import pickle
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas
import pytest

import thence
from thence import _worker

ARREST = "Police arrested Ann Wold on Wednesday."
pytestmark = pytest.mark.filterwarnings("ignore:.*give it with date=")


@pytest.fixture(autouse=True)
def in_a_folder(program, monkeypatch, tmp_path):
    monkeypatch.setenv("THENCE_PROGRAM", program)
    monkeypatch.chdir(tmp_path)


def first_day(date):
    return thence.timeline(ARREST, date=date)[0].earliest


def test_a_text_gives_typed_lines_from_one_process():
    (line,) = thence.timeline("🔥 " + ARREST, date=datetime.date(2024, 9, 12))
    process = _worker._worker
    assert (line.when, line.earliest, line.status) == ("2024-09-11", datetime.date(2024, 9, 11), "happened")
    assert line.document.to_dict()["text"][line.sources[0].start : line.sources[0].end] == "arrested"
    with pytest.raises(thence.ThenceError):
        first_day("soon")
    assert first_day("2024-09-19") == datetime.date(2024, 9, 18) and _worker._worker is process


def test_progress_rises_to_the_whole(monkeypatch):
    steps = []
    monkeypatch.setattr("tqdm.auto.tqdm.update", lambda bar, step: steps.append(bar.n + step))
    thence.timeline(ARREST, date="2024-09-12")
    assert steps == sorted(steps) and steps[-1] == 1


def test_files_give_what_the_command_line_gives(program):
    Path("case").mkdir()
    Path("case/a.txt").write_text("Police arrested Ann Wold on 11 September 2024. Ms Wold paid a fine on 2 May 2025.")
    Path("case/b.md").write_text("Tom Vane resigned on 1 July 2024. Police arrested Ann Wold on 11 September 2024.")
    Path("case/c.zip").touch()
    with pytest.warns(thence.ThenceWarning, match="skipped: 1, such as case/c.zip"):
        merged = thence.merge(Path("case")).where(about="Ann Wold", until=2024)
    command = [program, "timeline", "case", "--merge", "--about", "Ann Wold", "--to", "2024", "--format"]
    assert [line.json for line in merged] == json.loads(subprocess.check_output([*command, "json"]))["chronology"]
    assert [str(source) for source in merged[0].sources] == ["case/a.txt line 1", "case/b.md line 1"]
    merged.save("out.docx", "docx")
    assert zipfile.ZipFile("out.docx").testzip() is None
    merged.save("out.csv", "csv")
    assert Path("out.csv").read_bytes() == subprocess.check_output([*command, "csv"])


def test_a_dataframe_keeps_its_columns_though_ids_repeat_and_rows_fail():
    frame = pandas.DataFrame(
        {
            "Body": [ARREST, None, "A fire destroyed the city on 2 September 1666.", ARREST],
            "Date": pandas.to_datetime(["2024-09-12", None, None, "2020-01-02"]).tz_localize("Asia/Tokyo"),
            "status": pandas.Categorical(["open", "open", "shut", "lost"]),
            "cost": [1, 2, 3, 4],
        },
        index=[7, 7, 7, 7],
    )
    with pytest.warns(thence.ThenceWarning, match='1 of 4 documents failed.*document 7: the record has no "text"'):
        result = thence.timeline(frame, text_column="Body")
    lines = result.to_pandas()
    assert lines.earliest.dt.strftime("%F").tolist() == ["2024-09-11", "1666-09-02", "2020-01-01"]
    assert lines.latest[0] == pandas.Timestamp("2024-09-11 23:59:59")
    assert lines.cost.tolist() == [1, 3, 4] and lines.cost.dtype == "int64"
    assert lines.status_input.tolist() == ["open", "shut", "lost"] and lines.Date.dtype == frame.Date.dtype
    assert thence.merge(result).to_pandas().cost.tolist() == [3, 4, 1]
    empty = result.where(since=2030).to_pandas()
    assert empty.empty and empty.dtypes.equals(lines.dtypes)


def test_a_zoned_time_keeps_its_clock_and_its_offset():
    result = thence.timeline("The pump failed at 2024-03-05T00:30:00+02:00.")
    assert result[0].earliest == datetime.datetime(2024, 3, 4, 22, 30, tzinfo=datetime.UTC)
    row = result.to_pandas().iloc[0]
    assert (row.earliest, row.utc_offset) == (pandas.Timestamp("2024-03-05 00:30"), pandas.Timedelta(hours=2))


def test_pins_and_questions():
    pins = [{"event": {"quote": "arrested"}, "date": datetime.date(2021, 5, 2)}]
    result = thence.timeline("Police arrested Ann Wold.", pins=pins)
    assert result[0].when == "2021-05-02"
    (answer,) = thence.ask(result, "When was Ann Wold arrested?")
    assert answer.kind == "date" and "2021" in answer.text


@pytest.mark.parametrize(
    ("source", "options", "error", "message"),
    [
        ("report.pdf", {}, thence.ThenceError, r"give Path\('report.pdf'\)"),
        (Path("report.pdf"), {}, FileNotFoundError, "report.pdf"),
        (Path(), {}, thence.ThenceError, "no documents here"),
        (pandas.Series([Path("report.pdf")]), {}, TypeError, "must hold text"),
        (ARREST, {"model": "nowhere"}, thence.ThenceError, "nowhere"),
        (b"bytes", {}, TypeError, "bytes"),
        (ARREST, {"date_order": "ymd"}, thence.ThenceError, "^date_order must be dmy or mdy"),
        (ARREST, {"zone": "Mars"}, thence.ThenceError, "^zone: .*Mars"),
        (ARREST, {"dat": "2024"}, TypeError, "no option 'dat'"),
        (ARREST, {"max_text_size": 5}, thence.ThenceError, "max_text_size="),
        (ARREST, {"pins": [{"add": {"quote": "fire"}}]}, thence.ThenceError, "^pin 1: .*not in the text"),
        (pandas.DataFrame({"story": [ARREST]}), {}, thence.ThenceError, "story.*text_column="),
    ],
)
def test_errors_name_the_cause(source, options, error, message):
    with pytest.raises(error, match=message):
        thence.timeline(source, **options)


def test_a_notebook_gets_a_drawing_or_a_table_in_which_text_stays_text():
    record = {"id": "<script>", "text": ARREST, "date": "2024-09-12"}
    one, two = thence.timeline(record), thence.timeline([record, record])
    assert "<svg " in one._repr_svg_() and one._repr_html_() is None
    assert two._repr_svg_() is None and "&lt;script&gt;" in two._repr_html_()
    assert "2024-09-11" in repr(one)


def test_results_outlive_an_interrupted_or_killed_process():
    result = pickle.loads(pickle.dumps(thence.timeline(ARREST, date="2024-09-12")))

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        _worker.call("analyse", interrupt, records=[{"text": ARREST}] * 50)
    assert [line.when for line in result] == ["2024-09-11"]
    with pytest.raises(thence.ThenceError, match="killed by signal 9"):
        _worker.call("analyse", lambda _: _worker._worker.child.kill(), records=[{"text": ARREST}] * 500)
    assert len(result.where(about="Wold")) == 1


def test_threads_and_forks_get_their_own_results():
    days = [datetime.date(2024, 9, 12) + datetime.timedelta(weeks=i) for i in range(6)]
    expected = [day - datetime.timedelta(days=1) for day in days]
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(first_day, days)) == expected
    with multiprocessing.get_context("fork").Pool(2) as forks:
        assert forks.map(first_day, days) == expected
    assert first_day(days[0]) == expected[0]
