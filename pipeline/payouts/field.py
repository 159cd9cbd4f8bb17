"""Whether everyone left in the tournament is at the table, hand by hand."""

from sngleaks.pipeline.payouts.evidence import Evidence, Field, Prizes, TableView
from sngleaks.pipeline.payouts.game import describe
from sngleaks.pipeline.payouts.size import ASSUMED, ONE, is_final, last_table, players_left

MOST_ENTRANTS = 180  # a larger event is not estimated


def fields(game: Evidence, prizes: Prizes) -> list[Field]:
    """The field as each of `game.hands` starts."""
    hands = game.hands
    if not hands:
        return []
    tables = prizes.tables or describe(game).size.tables
    if tables == ASSUMED:
        return [Field("assumed", hand.seated) for hand in hands]

    # While chips are still to come, from late entries or other tables, the field is not whole,
    # whatever a finishing place says.
    chips = max(hand.chips for hand in hands)
    in_play = (prizes.entrants or 0) * (prizes.starting_stack or 0)
    tags = game.tags.union(*(summary.tags for summary in game.summaries))
    if chips < in_play and "rounds" not in tags:
        whole_from = len(hands)
    elif tables == ONE:
        whole_from = 0
    else:
        table = last_table(hands)
        holds_every_chip = (
            chips == in_play and "rebuy" not in tags and not any(map(_others_left, table))
        )
        final = holds_every_chip or is_final(table) or _hero_ends_at_final_table(game)
        whole_from = len(hands) - (len(table) if final else 0)
    return [
        Field("whole", hand.seated)
        if index >= whole_from and hand.chips == chips
        else Field("partial", _others_left(hand))
        for index, hand in enumerate(hands)
    ]


def _hero_ends_at_final_table(game: Evidence) -> bool:
    """For hands that print no places: the hero's place leaves room for nobody at other tables."""
    last = game.hands[-1]
    if not last.busted or any(hand.finishes for hand in game.hands):
        return False
    survivors = last.seated - last.busted
    return any(
        finish.player == summary.hero
        and (finish.place == survivors + 1 or finish.place == survivors == 1)
        and not summary.tags & {"late_registration", "rounds"}
        for summary in game.summaries
        for finish in summary.finishes
    )


def _others_left(hand: TableView) -> int | None:
    """The players left, if the hand shows that there are more than at its table."""
    left = players_left(hand)
    return left if left and left > hand.seated else None
