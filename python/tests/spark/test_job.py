"""Runs the job on a standalone master and two workers on loopback, and kills one worker in mid-task."""

import contextlib
import datetime
import json
import os
import re
import subprocess
import sys
import time
import zoneinfo
from collections import Counter
from pathlib import Path

import psutil
import pyarrow
import pyarrow.parquet
import pyspark
import pytest

ROOT = Path(__file__).parents[3]
SPARK = Path(pyspark.__file__).parent
ARTICLE = (ROOT / "examples/fire.txt").read_text()
DAYS = [datetime.date(2024, 1, 1) + datetime.timedelta(days=3 * i) for i in range(160)]
RECORDS = [
    *({"id": f"a{i}", "date": str(day), "text": ARTICLE} for i, day in enumerate(DAYS)),
    {"id": 7, "text": "🔥 Zoë lived there from 1999 to 2004.\r\nThen she came back.", "explain": True},
    *[{"id": "a1", "date": "2020-05-04", "text": "The depot burned yesterday."}] * 2,
    {"id": "empty", "text": ""},
    {"id": "no text"},
    {"id": "bad date", "text": "It rained.", "date": "soon"},
]
TASKS = 8  # at 45 lines a task, of which half are blank
PATIENCE = 600  # seconds, for a busy machine

QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
ENVIRONMENT = os.environ | {
    "SPARK_HOME": str(SPARK),
    "SPARK_LOCAL_IP": "127.0.0.1",
    "SPARK_DAEMON_JAVA_OPTS": "-Dspark.master.rest.enabled=false",
    "PYSPARK_PYTHON": sys.executable,
    "JAVA_TOOL_OPTIONS": QUICK_JVM,
}

TABLES = ("chronology", "events", "times", "relations")


@pytest.fixture
def start(tmp_path):
    """Starts one of Spark's programs with a log of the given name, and kills it after the test."""
    started = []

    def start(name, program, *args):
        with open(tmp_path / f"{name}.log", "w") as log:
            command = [SPARK / "bin" / program, *map(str, args)]
            environment = ENVIRONMENT | {"SPARK_LOCAL_DIRS": str(tmp_path / f"{name}-scratch")}
            started.append(psutil.Popen(command, cwd=tmp_path, env=environment, stdout=log, stderr=log))
        return started[-1]

    yield start
    for process in reversed(started):
        kill_tree(process)
        process.wait()
    for log in sorted(tmp_path.glob("*.log")):
        print(f"--- {log.name}", log.read_text()[-5000:], sep="\n")


def kill_tree(root):
    with contextlib.suppress(psutil.NoSuchProcess):
        for process in [root, *root.children(recursive=True)]:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()


def wait_for(find, needed):
    """Returns the first true value of find, for which the process needed must stay alive."""
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert needed.poll() is None and time.monotonic() < deadline
        time.sleep(0.05)
    return found


def busy_thence(worker):
    """Returns the worker's thence once it has given a few results."""
    for process in worker.children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            if process.name() == "thence" and process.io_counters().write_chars > 10_000:
                return process
    return None


def frozen(value):
    """Makes JSON hashable, with a null the same as a missing field."""
    if isinstance(value, dict):
        return frozenset((key, frozen(item)) for key, item in value.items() if item is not None)
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def tables_of(jsonl, places):
    """Flattens the output of one thence process into the rows that the job should write, with every field."""
    tables = {name: Counter() for name in [*TABLES, "failed"]}
    for result, record, place in zip(map(json.loads, jsonl.splitlines()), RECORDS, places, strict=True):
        document = {"document": str(result["id"]), "place": place}
        if "error" in result:
            error = result["error"].split(": ", 1)[1]
            tables["failed"][frozen(document | {"error": error, "record": json.dumps(record)})] += 1
            continue
        for event in result["events"]:
            event["position"] = next(i for i, group in enumerate(result["timeline"]) if event["id"] in group)
        for i, line in enumerate(result["chronology"]):
            line["position"] = i
            for source in line["sources"]:
                del source["document"]
        for name in TABLES:
            tables[name].update(frozen(document | row) for row in result[name])
    return tables


def read_table(folder):
    return Counter(map(frozen, pyarrow.parquet.read_table(folder).to_pylist()))


def analysis_outcomes(event_log):
    """Counts how the tasks that ran Python, and so thence, ended."""
    events = [json.loads(line) for line in event_log.read_text().splitlines()]
    stages = [event["Stage Info"] for event in events if event["Event"] == "SparkListenerStageSubmitted"]
    python = {stage["Stage ID"] for stage in stages if any(rdd["Name"] == "PythonRDD" for rdd in stage["RDD Info"])}
    tasks = [event for event in events if event["Event"] == "SparkListenerTaskEnd" and event["Stage ID"] in python]
    return Counter(task["Task End Reason"]["Reason"] for task in tasks)


def test_a_cluster_that_loses_a_worker_gives_what_one_process_gives(program, start, tmp_path):
    corpus, out, events = tmp_path / "corpus", tmp_path / "tables", tmp_path / "events"
    places = []
    for name, records in {"_a.jsonl": RECORDS[:5], "b.jsonl": RECORDS[5:150], "c/_d/e.jsonl": RECORDS[150:]}.items():
        (corpus / name).parent.mkdir(parents=True, exist_ok=True)
        (corpus / name).write_text("".join(json.dumps(record) + "\n\n" for record in records))
        places += [f"file:{corpus / name}:{2 * i + 1}" for i in range(len(records))]
    (corpus / "_SUCCESS").write_text('{"committer": "magic"}')
    events.mkdir()

    loopback = ["--host", "127.0.0.1", "--port", 0, "--webui-port", 0]
    master = start("master", "spark-class", "org.apache.spark.deploy.master.Master", *loopback)
    url = wait_for(lambda: re.search(r"spark://127\.0\.0\.1:\d+", (tmp_path / "master.log").read_text()), master)[0]
    worker = ["org.apache.spark.deploy.worker.Worker", *loopback, "--cores", 1, "--memory", "1g"]
    doomed = start("doomed", "spark-class", *worker, "--work-dir", tmp_path / "doomed", url)
    start("survivor", "spark-class", *worker, "--work-dir", tmp_path / "survivor", url)
    settings = {
        "spark.cores.max": 2,
        "spark.scheduler.minRegisteredResourcesRatio": 1,
        "spark.scheduler.maxRegisteredResourcesWaitingTime": f"{PATIENCE}s",
        "spark.sql.files.maxPartitionBytes": 20_000,  # so that b.jsonl is read in parts
        "spark.shuffle.io.maxRetries": 0,
        "spark.ui.enabled": "false",
        "spark.eventLog.enabled": "true",
        "spark.eventLog.dir": events,
        "spark.eventLog.compress": "false",
        "spark.eventLog.rolling.enabled": "false",
    }
    submit = ["--master", url, *(f"--conf={key}={value}" for key, value in settings.items()), ROOT / "spark/job.py"]
    job = start("job", "spark-submit", *submit, corpus, "--out", out, "--thence", program, "--records-per-task", 45)

    victim = wait_for(lambda: busy_thence(doomed), job)
    victim.suspend()  # Its task cannot finish now.
    assert Path(victim.exe()).is_relative_to(tmp_path / "doomed"), "the binary was not shipped"
    assert victim.environ()["GOMAXPROCS"] == "1"
    kill_tree(doomed)
    assert job.wait(PATIENCE) == 0

    (event_log,) = events.glob("app-*")
    outcomes = analysis_outcomes(event_log)
    assert outcomes["ExecutorLostFailure"] >= 1
    assert outcomes["Success"] == TASKS, "documents were computed more than once"

    (corpus / "_SUCCESS").unlink()  # Only the job knows it for Spark's own.
    printed = subprocess.run([program, "timeline", corpus, "--format", "jsonl"], capture_output=True).stdout
    expected = tables_of(printed, places)
    assert all(expected.values())
    assert {name: read_table(out / name) for name in expected} == expected
    assert "2 of 166 documents failed" in (tmp_path / "job.log").read_text()


def test_parquet_input_at_local_midnight_with_a_linked_binary_a_model_and_flags(program, start, tmp_path):
    midnight = datetime.datetime(2024, 2, 1, tzinfo=zoneinfo.ZoneInfo("Asia/Tokyo"))
    rows = [{"id": 1, "text": "They left yesterday and came back on 03/04/2024.", "date": midnight}]
    (tmp_path / "news/this year").mkdir(parents=True)
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "news/this year/_1.parquet")
    submit = [
        "--master",
        "local[2]",
        "--conf=spark.task.cpus=2",
        "--conf=spark.ui.enabled=false",
        ROOT / "spark/job.py",
    ]
    (tmp_path / "my link").symlink_to(program)
    options = ["--input-format", "parquet", "--thence", "my link", "--model", ROOT / "internal/model/builtin/files"]
    job = start("job", "spark-submit", *submit, "news", "--out", "tables", *options, "--", "--date-order", "dmy")
    assert job.wait(PATIENCE) == 0
    times = pyarrow.parquet.read_table(tmp_path / "tables/times", columns=["document", "value"])
    assert times.to_pydict() == {"document": ["1", "1"], "value": ["2024-01-31", "2024-04-03"]}
