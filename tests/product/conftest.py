import pytest

import sngleaks
from sngleaks.simulator.games import write_games
from tests.databases import new_database, rows
from tests.product import processes


@pytest.fixture
def db(tmp_path):
    with new_database(tmp_path / "test.db") as made:
        yield made


@pytest.fixture(autouse=True)
def no_process_outlives_a_test():
    yield
    processes.end_all()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "histories").mkdir()
    return tmp_path / "histories"


@pytest.fixture
def analyse(folder, db, compiled):
    """Add a file of these texts, analyse the folder, and return the heroes' decisions."""

    def call(*texts, config=None, **options):
        if texts:
            (folder / f"{len(list(folder.iterdir()))}.txt").write_text(
                "".join(texts), encoding="utf-8"
            )
        if config is not None:
            options["config"] = folder.parent / "config.toml"
            options["config"].write_text(config, encoding="utf-8")
        done = sngleaks.analyze(folder, db=db, **options)
        assert not done.rejected, rows(db, "SELECT * FROM rejected_hands")
        return rows(
            db, "SELECT * FROM decisions WHERE is_hero = 1 ORDER BY hand_no, player, decision_no"
        )

    return call


@pytest.fixture(scope="session")
def leaky(tmp_path_factory, compiled):
    """The folder and the database of a simulated hero with leaks. Tests only read them."""
    folder = tmp_path_factory.mktemp("leaky")
    write_games(folder / "games", 20, seed=5)
    with new_database(folder / "leaky.db") as db:
        sngleaks.analyze(folder / "games", db=db, jobs=1)
        yield folder / "games", db
