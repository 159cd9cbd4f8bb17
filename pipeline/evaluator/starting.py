"""The range that a limp, a call or a small raise is taken to come from. See docs/model.md."""

from sngleaks.pipeline.evaluator.betting import Entry
from sngleaks.pipeline.evaluator.spot import Table

SHORT_BB = 20
_SLOW_PLAYED = ",QQ+:0.5,AK:0.5"

# By place: the top share of hands, in percent, at SHORT_BB or fewer and deeper.
_WIDTHS = {
    "limp": {"early": (40, 45), "middle": (40, 45), "CO": (45, 50), "BTN": (50, 55)}
    | {"SB": (70, 75), "heads-up": (75, 80), "BB": (100, 100)},
    "raise": {"early": (13, 15), "middle": (16, 19), "CO": (23, 25), "BTN": (28, 32)}
    | {"SB": (32, 35), "heads-up": (45, 60), "BB": (20, 15)},
    "flat": {"other": (30, 35), "BB": (55, 55)},
    "reraise": {"other": (8, 8)},
    "flat_reraise": {"other": (25, 22)},
}
_PLACES = ("BB", "SB", "BTN", "CO", "middle", "middle")  # by the seats behind


def starting_range(table: Table, entry: Entry) -> str:
    behind = len(table.stacks) - 1 - entry.seat
    place = _PLACES[behind] if behind < len(_PLACES) else "early"
    if len(table.stacks) == 2 and behind:
        place = "heads-up"
    widths, deep = _WIDTHS[entry.kind], entry.effective_stack > SHORT_BB * table.big_blind
    share = (widths.get(place) or widths["other"])[deep]
    # Deep, the best hands often raise instead. Short, they limp and call as traps.
    return f"{share}%" + _SLOW_PLAYED * (deep and entry.kind not in ("raise", "reraise"))
