"""A real validator holds the program's TimeML to the schema."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from lxml import etree

ROOT = Path(__file__).parents[2]
SCHEMA = etree.XMLSchema(file=str(Path(__file__).with_name("timeml.xsd")))
GRAMMAR = ROOT / "internal/read/timex/testdata"


def written(program, text, *flags):
    done = subprocess.run([program, "timeline", "-", *flags], input=text.encode(), capture_output=True, check=True)
    return etree.fromstring(done.stdout)


def every_kind_of_time():
    marked = [line for line in (GRAMMAR / "phrasings.txt").read_text().splitlines() if not line.startswith("#")]
    texts = [re.sub(r"\{([^{}=]*)=[^{}]*\}", r"\1", line).replace("\\n", "\n") for line in marked]
    texts += [json.loads(line)["text"] for line in (GRAMMAR / "times.jsonl").read_text().splitlines()]
    return "\n\n".join(texts)


def test_every_kind_of_time_has_a_value_of_the_schema(program):
    root = written(program, every_kind_of_time(), "--format", "timeml", "--date", "2024-05-15T19:26:42-08:00")
    SCHEMA.assertValid(root)
    assert {time.get("type") for time in root.iter("TIMEX3")} == {"DATE", "TIME", "DURATION", "SET"}


@pytest.mark.parametrize("text", ["Nothing.", "She <fell> & rose at 14:00 PST \x0c on Tuesday, not in fiscal 2021."])
def test_every_relation_of_a_text_with_no_date_is_valid(program, text):
    SCHEMA.assertValid(written(program, text, "--format", "timeml", "--all"))


def test_a_pinned_date_is_valid(program, tmp_path):
    pins = tmp_path / "pins.json"
    pins.write_text(json.dumps([{"event": {"start": 9, "end": 15}, "date": "2001-07"}]))
    root = written(program, "The mill burned. It was rebuilt.", "--format", "timeml", "--pins", str(pins))
    SCHEMA.assertValid(root)
    assert [time.get("value") for time in root.findall("TIMEX3")] == ["2001-07"]


def test_the_schema_refuses_attributes_outside_it(program):
    assert not SCHEMA.validate(written(program, "The mill burned on 3 May 2020. It was rebuilt.", "--format", "tieval"))
