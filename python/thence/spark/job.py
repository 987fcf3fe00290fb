"""Runs Thence over a corpus on Apache Spark, and writes Parquet tables. See docs/spark.md."""

import argparse
import math
import os
import shutil
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

from pyspark import SparkFiles, TaskContext, cloudpickle
from pyspark.errors import AnalysisException
from pyspark.sql import DataFrame, Row, SparkSession
from pyspark.sql import functions as sql

from thence._worker import PACKED
from thence.spark import process
from thence.spark.records import read_records

SPAN = "id STRING, text STRING, start INT, end INT"
REASON = "basis STRING, text STRING, confidence DOUBLE, mentions ARRAY<STRING>, start INT, end INT"
OFFSET = "label STRING, origin STRING, `from` STRING, earliest BIGINT, latest BIGINT, unit STRING"
PINNED = """date STRING, summary BOOLEAN, status BOOLEAN, worth BOOLEAN, attributed_to BOOLEAN,
    `group` STRING, added BOOLEAN"""
EVENT = f"""{SPAN}, summary STRING, class STRING, status STRING, earliest STRING, latest STRING,
    end_earliest STRING, end_latest STRING, attributed_to STRING, same_as STRING,
    reasons ARRAY<STRUCT<{REASON}>>, position INT, worth STRING, date_inferred BOOLEAN,
    `offset` STRUCT<{OFFSET}>, pinned STRUCT<{PINNED}>"""
TIME = f"{SPAN}, type STRING, value STRING"
RELATION = "`from` STRING, `to` STRING, type STRING, confidence DOUBLE, basis STRING"
WARNING = "code STRING, message STRING, start INT, end INT"
SOURCE = """event STRING, start INT, end INT, line INT, page INT, heading STRING, paragraph INT, sentence STRING,
    author STRING, date STRING"""
LINE = f"""`when` STRING, summary STRING, status STRING, worth STRING, earliest STRING, latest STRING, until STRING,
    date_inferred BOOLEAN, order_guessed BOOLEAN, attributed_to STRING, sources ARRAY<STRUCT<{SOURCE}>>, position INT,
    `offset` STRUCT<{OFFSET}>"""
DOCUMENT = f"""document STRING, text STRING, date STRING,
    events ARRAY<STRUCT<{EVENT}>>, times ARRAY<STRUCT<{TIME}>>, relations ARRAY<STRUCT<{RELATION}>>,
    warnings ARRAY<STRUCT<{WARNING}>>, error STRING, record STRING,
    chronology ARRAY<STRUCT<{LINE}>>, place STRING"""

MODEL_FILES = ("model.json", "model.safetensors", "tokenizer.json")
HEADS_FILE = "chronology.safetensors"  # which a model may lack


@dataclass(frozen=True)
class Program:
    """A thence that has been shipped to the executors, and how to call it there."""

    name: str
    has_model: bool
    flags: list[str]

    def command(self) -> list[str]:
        model = ["--model", SparkFiles.getRootDirectory()] if self.has_model else []
        return [os.path.abspath(SparkFiles.get(self.name)), "timeline", *model, *self.flags]


def files_to_ship(binary: Path, model: Path | None) -> list[Path]:
    if not model:
        return [binary]
    return [binary, *(model / name for name in MODEL_FILES), *model.glob(HEADS_FILE)]


def ship(spark: SparkSession, binary: Path, model: Path | None, flags: list[str]) -> Program:
    # The code then travels with each task, so the executors need not have this package.
    for module in (process, sys.modules[__name__]):
        cloudpickle.register_pickle_by_value(module)  # type: ignore[no-untyped-call]
    for path in files_to_ship(binary, model):
        # Given a plain path, Spark would name a link after its target.
        spark.sparkContext.addFile(path.absolute().as_uri())
    return Program(binary.name, model is not None, flags)


def analyse_partition(program: Program, rows: Iterable[Row]) -> Iterator[process.Result]:
    task = TaskContext.get()
    assert task
    places: deque[str] = deque()

    def lines() -> Iterator[bytes]:
        for row in rows:
            if not process.is_blank(line := bytes(row.line)):
                places.append(row.place)
                yield line

    for result in process.analyse(lines(), program.command(), threads=math.ceil(task.cpus())):
        yield as_document(result) | {"place": places.popleft()}


def as_document(result: process.Result) -> process.Result:
    """Makes a result fit the schema DOCUMENT."""
    position = {event: i for i, group in enumerate(result.get("timeline", [])) for event in group}
    events = result.get("events", [])
    for event in events:
        event["position"] = position[event["id"]]
    for i, line in enumerate(result.get("chronology", [])):
        line["position"] = i
    for claim in chain(result.get("relations", []), *(event.get("reasons", []) for event in events)):
        claim["confidence"] = float(claim["confidence"])  # JSON spells 1.0 as 1.
    return result | {"document": result["id"]}


def write_tables(spark: SparkSession, records: DataFrame, program: Program, out: str, per_task: int) -> DataFrame:
    """Returns the table of documents, as written."""
    tasks = max(spark.sparkContext.defaultParallelism, math.ceil(records.count() / per_task))
    # Unlike dealing them out in turn, a hash gives a repeated task the same records.
    results = records.repartition(tasks, "place").rdd.mapPartitions(partial(analyse_partition, program))
    spark.createDataFrame(results, DOCUMENT).write.parquet(f"{out}/documents")

    # The other tables come from this file. A cache would be lost with its executor, and computed again.
    documents = spark.read.schema(DOCUMENT).parquet(f"{out}/documents")
    for name in ("chronology", "events", "times", "relations"):
        documents.select("document", sql.inline(name), "place").write.parquet(f"{out}/{name}")
    failed = documents.where("error IS NOT NULL")
    failed.select("document", "error", "record", "place").write.parquet(f"{out}/failed")
    return documents


def parse_arguments(argv: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Returns the job's own arguments, and the flags after "--"."""
    parser = argparse.ArgumentParser(
        description="Run Thence over a corpus, and write its chronologies, events, times and relations as Parquet.",
        epilog="Flags after -- go to thence timeline: news/ --out tables -- --style news",
    )
    parser.add_argument("input", nargs="+", help="files, folders or patterns that every executor can read")
    parser.add_argument("--out", required=True, help="a new folder that every executor can write to")
    parser.add_argument("--input-format", choices=["jsonl", "parquet"], default="jsonl")
    binary = PACKED if PACKED.is_file() else shutil.which("thence")
    parser.add_argument("--thence", type=Path, default=binary, help="the binary (default: the package's, or from PATH)")
    parser.add_argument("--model", type=Path, help="a model's folder (default: the built-in model)")
    parser.add_argument("--records-per-task", type=int, default=2000, help="(default: %(default)s)")

    split = argv.index("--") if "--" in argv else len(argv)
    args = parser.parse_args(argv[:split])
    if not args.thence:
        parser.error("thence is not on PATH: name the binary with --thence")
    for path in files_to_ship(args.thence, args.model):
        if not path.is_file():
            parser.error(f"there is no file {path}")
    if args.records_per_task < 1:
        parser.error("--records-per-task must be at least 1")
    return args, argv[split + 1 :]


def run() -> None:
    args, flags = parse_arguments(sys.argv[1:])
    with SparkSession.builder.appName("thence").getOrCreate() as spark:
        program = ship(spark, args.thence, args.model, flags)
        records = read_records(spark, args.input, args.input_format)
        documents = write_tables(spark, records, program, args.out, args.records_per_task)
        total, failed = documents.select(sql.count("*"), sql.count("error")).collect()[0]
    advice = f": see {args.out}/failed" if failed else ""
    print(f"thence: {failed} of {total} documents failed{advice}", file=sys.stderr)
    # Unlike thence, succeed if any document did: a scheduler would run the whole job again for one bad record.
    sys.exit(1 if failed == total else 0)


def main() -> None:
    try:
        run()
    except AnalysisException as error:  # such as an input that is missing, or an output that is not
        sys.exit(f"thence: {error}")
