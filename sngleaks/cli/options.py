"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Db = Annotated[
    str | None,
    Option(
        metavar="FILE|URL",
        help="SQLite file or PostgreSQL URL. Default: SNGLEAKS_DB, then your data folder.",
    ),
]
ConfigFile = Annotated[
    Path | None,
    Option("--config", metavar="FILE", help="TOML file with payouts, ranges and screen names."),
]
Json = Annotated[bool, Option("--json", help="Print JSON instead of text.")]
Edge = Annotated[
    float,
    Option(
        metavar="PCT", help="An all-in must beat folding by this percentage of the prizes left."
    ),
]
Fgs = Annotated[
    int, Option(metavar="N", help="Play the next N hands at equilibrium before applying ICM.")
]
Player = Annotated[str | None, Option(metavar="NAME", help="Only this player.")]
Since = Annotated[str | None, Option(metavar="DATE", help="From this UTC day or time: 2026-01-31.")]
Until = Annotated[str | None, Option(metavar="DATE", help="Up to and including this day or time.")]
