"""The script for spark-submit. With --script, it prints its own path."""

import sys

if __name__ == "__main__":
    if sys.argv[1:] == ["--script"]:
        print(__file__)
    else:
        from thence.spark.job import main

        main()
