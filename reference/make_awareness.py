"""Records tieval's temporal awareness on random sets of links.

tieval scores links as they are given, whereas TempEval-3 first drops those that follow from earlier ones.
So its own closure drops them here, and its precision and recall are taken on the rest.
tieval gives up on links that contradict each other, so these never do.
"""

import json
import random
from pathlib import Path

from tieval.closure import temporal_closure
from tieval.evaluate.metrics import temporal_precision, temporal_recall
from tieval.links import TLink

OUT = Path(__file__).resolve().parent.parent / "internal/lab/score/testdata/awareness.jsonl"
CASES, EVENTS, INSTANTS = 40, 7, 7

Interval = tuple[int, int]


def link_types(x: Interval, y: Interval) -> list[str]:
    """The TimeML types that hold from x to y. There is none for a partial overlap."""
    holds = {
        "BEFORE": x[1] < y[0],
        "AFTER": y[1] < x[0],
        "IBEFORE": x[1] == y[0],
        "IAFTER": y[1] == x[0],
        "INCLUDES": x[0] < y[0] and y[1] < x[1],
        "IS_INCLUDED": y[0] < x[0] and x[1] < y[1],
        "BEGINS": x[0] == y[0] and x[1] < y[1],
        "BEGUN_BY": x[0] == y[0] and y[1] < x[1],
        "ENDS": x[1] == y[1] and y[0] < x[0],
        "ENDED_BY": x[1] == y[1] and x[0] < y[0],
    } | dict.fromkeys(["SIMULTANEOUS", "IDENTITY", "DURING", "DURING_INV"], x == y)
    return [name for name, true in holds.items() if true]


def random_interval(rng: random.Random) -> Interval:
    start = rng.randrange(INSTANTS)
    return start, start + rng.choice([1, 1, 2, 4])


def random_links(rng: random.Random, events: list[Interval]) -> list[str]:
    """Some true links between the events, each as "from TYPE to"."""
    links: list[str] = []
    for _ in range(rng.randint(6, 16)):
        a, b = rng.sample(range(len(events)), 2)
        if types := link_types(events[a], events[b]):
            links.append(f"e{a} {rng.choice(types)} e{b}")
    return links


def reduced(links: list[str]) -> set[TLink]:
    kept: set[TLink] = set()
    for text in links:
        source, relation, target = text.split()
        link = TLink(source, target, relation)
        if link not in temporal_closure(kept):
            kept.add(link)
    return kept


def random_case(rng: random.Random) -> dict[str, object]:
    truth = [random_interval(rng) for _ in range(EVENTS)]
    belief = [random_interval(rng) if rng.random() < 0.2 else event for event in truth]
    gold, predicted = random_links(rng, truth), random_links(rng, belief)
    sides = reduced(predicted), reduced(gold)
    counts = (*temporal_precision(*sides), *temporal_recall(*sides))
    want = dict(zip(["correct", "predicted", "found", "gold"], counts, strict=True))
    return {"gold": ", ".join(gold), "predicted": ", ".join(predicted), "want": want}


def main() -> None:
    rng = random.Random(1)
    OUT.parent.mkdir(exist_ok=True)
    OUT.write_text("".join(json.dumps(random_case(rng)) + "\n" for _ in range(CASES)))


if __name__ == "__main__":
    main()
