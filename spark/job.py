"""The Spark job, for a clone or an archive whose Python package is not installed. See docs/spark.md."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "python"))
    from thence.spark.job import main

    main()
