"""The rows that payouts are worked out from, and written back to."""

from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from sngleaks.storage import bulk, schema
from sngleaks.storage.bulk import Record
from sngleaks.storage.scores import delete_scores

_UNSETTLED = "unsettled"
_games, _hands = schema.games.c, schema.hand_records.c


def mark_unsettled(connection: sa.Connection, unsettled: bool = True) -> None:
    """Note that payouts and sessions lag the hands, in case this run does not get to them."""
    bulk.write_setting(connection, _UNSETTLED, "yes" if unsettled else None)


def is_unsettled(connection: sa.Connection) -> bool:
    return bulk.read_setting(connection, _UNSETTLED) is not None


def give_shares(
    connection: sa.Connection, shares: str | None, games: Collection[int] | None
) -> None:
    """Remember --payouts for these games, or for all."""
    statement = schema.games.update().values(given_shares=shares)
    if games is None:
        connection.execute(statement)
    for ids in bulk.batches(games or ()):
        connection.execute(statement.where(_games.id.in_(ids)))
    mark_unsettled(connection)


def game_rows(connection: sa.Connection) -> Sequence[Record]:
    return connection.execute(schema.games.select().order_by(_games.id)).all()


def summary_rows(connection: sa.Connection) -> Sequence[Record]:
    table = schema.summaries.c
    return connection.execute(sa.select(table.game_id, table.facts).order_by(table.digest)).all()


def names_by_game(connection: sa.Connection) -> dict[int, int]:
    """How many different players sat in each game's hands."""
    names = sa.func.count(schema.seat_records.c.player.distinct())
    query = sa.select(_hands.game_id, names).join(schema.seat_records).group_by(_hands.game_id)
    return dict(connection.execute(query).all())


def hand_rows(connection: sa.Connection) -> Sequence[Record]:
    """In order of play. Within a second, a shorter hand number is an earlier one."""
    names = (
        "id game_id field players_left chips_left stage "
        "hand_no played_at table_name seated chips level busted finishes"
    )
    order = _hands.game_id, _hands.played_at, sa.func.length(_hands.hand_no), _hands.hand_no
    return connection.execute(
        sa.select(*(_hands[name] for name in names.split())).order_by(*order)
    ).all()


def store_conclusions(
    connection: sa.Connection,
    games: Sequence[dict[str, Any]],
    hands: Sequence[tuple[str, int | None, int | None, str | None, int]],
    outdated_hands: Sequence[int],
) -> None:
    """`hands` are (field, players_left, stage, id). The outdated ones lose their scores."""
    bulk.update(connection, schema.games, games)
    bulk.set_columns(
        connection,
        schema.hand_records,
        ("field", "players_left", "chips_left", "stage"),
        ("id",),
        hands,
    )
    for ids in bulk.batches(outdated_hands):
        delete_scores(connection, schema.decision_records.c.hand_id.in_(ids))
