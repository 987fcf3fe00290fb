"""Thence reads English text and says what happened, when, and in what order. It works offline.

>>> import thence
>>> for line in thence.timeline("Police arrested him on Wednesday.", date="2024-09-12"):
...     print(line.earliest, line.summary)
2024-09-11 Police arrested him
"""

from thence._analyse import ask, merge, timeline
from thence._errors import ThenceError, ThenceWarning
from thence._inputs import Input
from thence._options import Options
from thence._results import Answer, Document, Line, Source
from thence._timeline import Timeline
from thence._worker import close

__all__ = [
    "Answer",
    "Document",
    "Input",
    "Line",
    "Options",
    "Source",
    "ThenceError",
    "ThenceWarning",
    "Timeline",
    "ask",
    "close",
    "merge",
    "timeline",
]
