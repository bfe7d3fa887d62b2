"""What a student's attempts add up to, and what to practise next."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from grader.bank.catalog import Entry
from grader.bank.settings import Difficulty
from grader.practice.progress import Attempt

Status = Literal["to revisit", "unseen", "mastered"]


@dataclass(frozen=True)
class Standing:
    entry: Entry
    #: The mean credit of the latest unhelped answer to each part. An unanswered part counts 0.
    mastery: float
    #: The id of the latest attempt, or 0.
    last: int

    @property
    def status(self) -> Status:
        return "unseen" if not self.last else "mastered" if self.mastery == 1 else "to revisit"


def standings(entries: Sequence[Entry], attempts: Sequence[Attempt]) -> list[Standing]:
    credit = {(a.exercise, a.part): a.credit for a in attempts if not a.helped}
    last = {attempt.exercise: attempt.id for attempt in attempts}
    result = []
    for entry in entries:
        parts = [part.id for part in entry.heading.parts if part.kind != "essay"]
        earned = sum(credit.get((entry.id, part), 0) for part in parts)
        result.append(Standing(entry, earned / len(parts) if parts else 1, last.get(entry.id, 0)))
    return result


def next_exercise(known: Sequence[Standing], done_now: Collection[str] = ()) -> Entry:
    """The oldest that went wrong, else the next unseen in teaching order, else the oldest."""
    topics = list(dict.fromkeys(standing.entry.topic for standing in known))

    def rank(standing: Standing) -> tuple[int, ...]:
        entry = standing.entry
        order = topics.index(entry.topic), get_args(Difficulty).index(entry.heading.difficulty)
        return entry.id in done_now, get_args(Status).index(standing.status), standing.last, *order

    return min(known, key=rank).entry


def summary(
    known: Sequence[Standing], attempts: Sequence[Attempt], titles: dict[str, str]
) -> dict[str, Any]:
    """Mastery by topic, and each mistake with the number of variants on which it was made."""
    topics = []
    for topic in dict.fromkeys(standing.entry.topic for standing in known):
        own = [standing for standing in known if standing.entry.topic == topic]
        topics.append(
            {
                "topic": topic,
                "title": titles[topic],
                "exercises": len(own),
                "tried": sum(standing.status != "unseen" for standing in own),
                "mastered": sum(standing.status == "mastered" for standing in own),
                "mastery": sum(standing.mastery for standing in own) / len(own),
                "to_revisit": [s.entry.id for s in own if s.status == "to revisit"],
            }
        )
    made = dict.fromkeys((a.mistake, a.exercise, a.seed) for a in attempts if a.mistake)
    names = {attempt.mistake: attempt.mistake_title or attempt.mistake for attempt in attempts}
    mistakes = [
        {
            "id": mistake,
            "title": names[mistake],
            "count": count,
            "exercises": sorted({e for m, e, _ in made if m == mistake}),
        }
        for mistake, count in Counter(mistake for mistake, _, _ in made).most_common()
    ]
    return {"topics": topics, "mistakes": mistakes}
