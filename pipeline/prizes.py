"""The payouts stage: conclude each stored game's prizes, and each hand's field and stage."""

import json
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from sngleaks.pipeline.payouts.evidence import Evidence, Prizes, TableView
from sngleaks.pipeline.payouts.field import fields
from sngleaks.pipeline.payouts.infer import infer
from sngleaks.pipeline.payouts.rules import PayoutRule, config_block, parse_shares
from sngleaks.storage import games as stored
from sngleaks.storage.codecs import unpack_finishes, unpack_header, unpack_summary

_SCORES_REST_ON = (
    "payouts",
    "prize_pool",
    "entrants",
    "knockout",
    "bounty",
    "progressive",
    "currency",
    "buy_in_currency",
)


def stage_of(players_left: int | None, paid: int) -> str | None:
    """
    >>> [stage_of(players, 3) for players in (5, 4, 3, 2)]
    ['early', 'bubble', 'in_the_money', 'heads_up']
    """
    if players_left == 2:
        return "heads_up"
    if not players_left or not paid:
        return None
    return (
        "early" if players_left > paid + 1 else "bubble" if players_left > paid else "in_the_money"
    )


def settle_prizes(connection: sa.Connection, rules: Sequence[PayoutRule]) -> None:
    """Games learn from each other, so all are gone through. Only what changes is written."""
    rows, names = stored.game_rows(connection), stored.names_by_game(connection)
    games = {
        row.id: Evidence(
            row.site, row.tournament_no, *unpack_header(row.header), names.get(row.id, 0)
        )
        for row in rows
    }
    for game_id, facts in stored.summary_rows(connection):
        game = games[game_id]
        game.summaries.append(unpack_summary(game.site, game.tournament_no, facts))
    before = defaultdict(list)
    for hand_id, game_id, field, left, chips_left, stage, *view in stored.hand_rows(connection):
        number, time, table, seated, chips, level, busted, finishes = view
        out = tuple(unpack_finishes(finishes)) if finishes else ()
        games[game_id].hands.append(
            TableView(number, time, table, seated, chips, bool(level), busted, out)
        )
        before[game_id].append((field, left, chips_left, stage, hand_id))

    given = {row.given_shares for row in rows}
    answers = {
        text: infer([*games.values()], rules, parse_shares(text) if text else None)
        for text in given
    }
    changed_games, changed_hands, outdated = [], [], []
    for at, row in enumerate(rows):
        game, prizes = games[row.id], answers[row.given_shares][at]
        columns = _columns(game, prizes)
        if any(getattr(row, name) != value for name, value in columns.items()):
            changed_games.append({"row_id": row.id, **columns})
        repriced = any(getattr(row, name) != columns[name] for name in _SCORES_REST_ON)
        paid = sum(map(bool, prizes.payouts or ()))
        for (state, left), old in zip(fields(game, prizes), before[row.id], strict=True):
            chips_left = prizes.chips_in_play if state == "estimated" else None
            new = state, left, chips_left, stage_of(left, paid), old[-1]
            if new != old:
                changed_hands.append(new)
            if old[0] and (
                repriced or state != old[0] or (state == "estimated" and new[:3] != old[:3])
            ):
                outdated.append(old[-1])
    stored.store_conclusions(connection, changed_games, changed_hands, outdated)


def _columns(game: Evidence, prizes: Prizes) -> dict[str, Any]:
    buy_in = prizes.buy_in[:3] if prizes.buy_in else (None, None, None)
    guessed = prizes.source in ("learned", "standard", "unknown")
    return {
        "payout_source": prizes.source,
        "payouts": json.dumps([float(prize) for prize in prizes.payouts])
        if prizes.payouts
        else None,
        "currency": prizes.currency,
        "buy_in_currency": prizes.buy_in.currency if prizes.buy_in else None,
        "kind": prizes.kind,
        "payout_note": prizes.note,
        "config_block": config_block(game.site, game.tournament_no, game.max_seats, prizes)
        if guessed
        else None,
        **dict(zip(("buy_in", "bounty", "fee"), map(_float, buy_in), strict=True)),
        "prize_pool": _float(prizes.prize_pool),
        "entrants": prizes.entrants,
        "max_seats": game.max_seats,
        "pool_estimated": int(prizes.pool_estimated),
        "knockout": int(prizes.knockout),
        "progressive": int(prizes.progressive),
        "anonymous": int("anonymous" in game.tags),
    }


def _float(amount: Decimal | None) -> float | None:
    return None if amount is None else float(amount)
