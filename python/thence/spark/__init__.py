"""Runs Thence over a corpus on Apache Spark. See docs/spark.md."""
