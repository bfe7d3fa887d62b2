"""Room for honest routes that an exercise does not list, short of its nearest named mistake."""

from grader.marking.digits import ANSWER_DIGITS, place, rounded
from grader.marking.numeric import EXACT, NumericRule

#: A route that nobody listed may err so many times as much as the worst of those that are listed.
_TIMES = 4
#: But an answer that is off by more than three digits can be is as likely a slip as a route.
_MOST = 0.005


def leeway(rule: NumericRule, sizes: list[float], by_hand: bool) -> tuple[float, ...]:
    """How far each entry may be off. `sizes` are what each entry's error is compared with."""
    if max(rule.tolerance) <= EXACT:
        return ()
    errors = rule.entry_errors(rule.tolerance)
    wanted = []
    for key, error, size in zip(rule.key, errors, sizes, strict=True):
        unlisted = min(max(_TIMES * error, place(size, ANSWER_DIGITS)), _MOST * size)
        off = max(error, unlisted) if by_hand else error
        # Honest work is off by its error first, and is then rounded for the answer.
        low, high = rounded(key - error, ANSWER_DIGITS)[0], rounded(key + error, ANSWER_DIGITS)[1]
        off = max(off, min(max(key - low, high - key), error + size / 10))
        # No other whole number passes for a whole key, unless rounding itself can lead there.
        wanted.append(min(off, 0.25) if key % 1 == 0 and error < 0.5 else off)
    for wrong in rule.mistakes:
        if wrong.shape != rule.shape or _is_far(rule, wrong.entries, errors, wanted):
            continue
        # One entry is enough to catch a mistake. It keeps half of the room that there is.
        forms = rule.roundings(wrong.entries)
        room = [
            (min(abs(form[at] - key) for form in forms) - error) / 2
            for at, (key, error) in enumerate(zip(rule.key, errors, strict=True))
        ]
        at = max(range(len(room)), key=lambda at: room[at] / (wanted[at] + EXACT))
        wanted[at] = max(min(wanted[at], room[at]), 0.0)
    return tuple(wanted)


def _is_far(
    rule: NumericRule, entries: tuple[float, ...], errors: list[float], wanted: list[float]
) -> bool:
    """Whether some entry leaves all the room that is wanted, however it is rounded."""
    margin = 0.01 * max(map(abs, entries))
    return any(
        abs(value - key) > margin + error + 2 * off
        for value, key, error, off in zip(entries, rule.key, errors, wanted, strict=True)
    )
