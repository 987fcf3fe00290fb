"""Reads a job's input as JSONL records, each with its place."""

import base64
import sys
from typing import Any

from pyspark.sql import Column, DataFrame, SparkSession, Window
from pyspark.sql import functions as sql
from pyspark.sql.types import TimestampType

from thence._inputs import RECORD_FIELDS

# Spark's own rule leaves out every name that starts with "_". This one leaves out what the command
# line does, and the bookkeeping that Spark and its kin write beside data.
NOT_DATA = r"^(\.|~\$|__MACOSX)|^_(SUCCESS|temporary|spark_metadata|delta_log|(started|committed)_\w+)$"


def read_records(spark: SparkSession, paths: list[str], input_format: str) -> DataFrame:
    """Returns the columns "line" and "place". A line stays bytes, since Thence knows more encodings."""
    reader = spark.read.option("ignoredPathSegmentRegex", NOT_DATA).option("recursiveFileLookup", True)
    if input_format == "jsonl":
        return _placed(reader.text(paths), sql.col("value"))
    table = reader.parquet(*paths)
    files = table.inputFiles()
    # Folders such as date=2024-09-12 hold a column, which Spark reads only if it finds the subfolders itself.
    if any(f"/{field}=" in file.lower() for file in files for field in RECORD_FIELDS):
        table = reader.option("recursiveFileLookup", False).parquet(*paths)
        if missed := set(files) - set(table.inputFiles()):
            sys.exit(f"thence: {min(missed)} lies outside the table's partitions: read it in a job of its own")
    fields = {name.lower(): name for name in table.columns if name.lower() in RECORD_FIELDS}
    if "text" not in fields:
        sys.exit(f"thence: the input has no column named text, only {', '.join(table.columns)}")
    # Parquet holds an instant. In any zone but its own, local midnight may fall on the day before.
    zone = None
    if "date" in fields and isinstance(table.schema[fields["date"]].dataType, TimestampType):
        zone = _recorded_zone(spark, files[0], fields["date"])
    options = {"timeZone": zone} if zone else {}
    return _placed(table, sql.to_json(sql.struct(*fields.values()), options))


def _recorded_zone(spark: SparkSession, file: str, column: str) -> str | None:
    """Returns the zone that pandas, Polars or Arrow noted for a column. Spark notes none, and ignores theirs."""
    context: Any = spark.sparkContext
    apache = context._jvm.org.apache
    path = apache.hadoop.fs.Path(context._jvm.java.net.URI(file))
    reader = apache.parquet.hadoop.ParquetFileReader.open(context._jsc.hadoopConfiguration(), path)
    try:
        noted = reader.getFileMetaData().getKeyValueMetaData().get("ARROW:schema")
    finally:
        reader.close()
    if not noted:
        return None
    import pyarrow

    schema = pyarrow.ipc.read_schema(pyarrow.py_buffer(base64.b64decode(noted)))
    return getattr(schema.field(column).type, "tz", None) if column in schema.names else None


def _placed(table: DataFrame, line: Column) -> DataFrame:
    """Numbers the rows of each file, without bringing a large file to one executor."""
    rows = table.select(
        line.cast("binary").alias("line"),
        sql.col("_metadata.file_path").alias("file"),
        sql.col("_metadata.file_block_start").alias("block"),
        sql.monotonically_increasing_id().alias("serial"),
    )
    blocks = rows.groupBy("file", "block").agg(sql.count("*").alias("size"), sql.min("serial").alias("first"))
    before = sql.sum("size").over(Window.partitionBy("file").orderBy("block")) - sql.col("size")
    shifts = blocks.select("file", "block", (before - sql.col("first") + 1).alias("shift"))
    number = sql.col("serial") + sql.col("shift")
    numbered = rows.join(sql.broadcast(shifts), ["file", "block"])
    return numbered.select("line", sql.concat_ws(":", "file", number).alias("place"))
