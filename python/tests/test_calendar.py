"""A real parser reads the calendars that the Go tests hold the program to."""

from datetime import date
from pathlib import Path

from icalendar import Calendar

EXPECTED = Path(__file__).parents[2] / "internal/files/export/testdata"


def read(name):
    calendar = Calendar.from_ical((EXPECTED / name).read_bytes())
    assert [part.errors for part in calendar.walk() if part.errors] == []
    assert calendar.subcomponents, "RFC 5545 asks for at least one component"
    return calendar


def test_events_have_their_days_and_their_own_ids():
    events = read("fire.ics").walk("VEVENT")
    assert [(event["SUMMARY"], event.start, event.end) for event in events] == [
        ("A fire destroyed a depot", date(2024, 7, 1), date(2024, 8, 1)),
        ("Police arrested Zoë Hart", date(2024, 9, 11), date(2024, 9, 12)),
        ("She will appear in court", date(2024, 10, 1), date(2024, 11, 1)),
    ]
    assert len({event["UID"] for event in events}) == len(events)


def test_an_empty_calendar_is_valid_and_says_why_it_is_empty():
    calendar = read("empty.ics")
    assert calendar.walk("VEVENT") == []
    assert "not about Ann" in calendar["X-WR-CALDESC"]
