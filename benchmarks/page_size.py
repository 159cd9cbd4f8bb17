"""The size of the web page over many hands, and how its time compares with one session's.

python benchmarks/page_size.py            simulate and analyse 100,000 hands first
python benchmarks/page_size.py --db FILE  use a database that exists
"""

import argparse
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, redirect_stdout
from io import StringIO
from pathlib import Path

import sngleaks
from sngleaks.cli.main import run
from sngleaks.simulator.games import write_games

LIMIT_MB = 10
_GAMES_AT_A_TIME = 200


def simulate(folder: Path, hands: int, heroes: int) -> Path:
    """Heroes who play by rule of thumb make many kinds of mistake, which fills the page."""
    written = batch = 0
    while written < hands:
        batch += 1
        styles = {"hero": "rule_of_thumb", "opponents": "rule_of_thumb"}
        name = f"Student{batch % heroes}"
        written += write_games(folder / "games", _GAMES_AT_A_TIME, batch, hero_name=name, **styles)
    sngleaks.analyze(folder / "games", db=folder / "many.db")
    return folder / "many.db"


def seconds(*words: object) -> float:
    started = time.process_time()
    with redirect_stdout(StringIO()):
        if run(["report", *map(str, words)]):
            sys.exit("the report failed")
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", type=Path)
    parser.add_argument("--hands", type=int, default=100_000)
    parser.add_argument("--heroes", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        db = options.db or simulate(Path(scratch), options.hands, options.heroes)
        with closing(sqlite3.connect(db)) as connection:
            for view in "hands", "decisions":
                (count,) = connection.execute(f"SELECT COUNT(*) FROM {view}").fetchone()
                print(f"{count:,} {view}")
        page = Path(scratch) / "page.html"
        seconds("--db", db, "--session", "last")  # so that imports are not timed
        for name, chosen in ("one session", ["--session", "last"]), ("all", []):
            text = seconds("--db", db, *chosen)
            html = seconds("--db", db, *chosen, "--format", "html", "--out", page)
            size_mb = page.stat().st_size / 1e6
            print(f"{name}: text {text:.2f} s, page {html:.2f} s of CPU, {size_mb:.2f} MB")
    if size_mb >= LIMIT_MB:
        sys.exit(f"the page is over {LIMIT_MB} MB")


if __name__ == "__main__":
    main()
