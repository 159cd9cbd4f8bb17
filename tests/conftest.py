import pytest

from sngleaks.cli.main import run
from sngleaks.pipeline.compiling import ensure_compiled
from sngleaks.pipeline.progress import Progress
from tests.databases import ON_SERVER


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


def pytest_collection_modifyitems(items):
    if ON_SERVER:
        items[:] = [item for item in items if not item.get_closest_marker("needs_file")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _unskipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _unskipped((yield), collector.config)


def _unskipped(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", str(report.longrepr)
    return report


@pytest.fixture(scope="session")
def compiled():
    ensure_compiled(Progress())


@pytest.fixture(scope="session", autouse=True)
def processes_compile_in_turn(request):
    if hasattr(request.config, "workerinput"):  # under pytest -n
        request.getfixturevalue("compiled")


@pytest.fixture(scope="session", autouse=True)
def no_user_files(tmp_path_factory):
    """No test may read the developer's own config, or write to his database."""
    folder = tmp_path_factory.mktemp("user")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SNGLEAKS_DB", str(folder / "default.db"))
        patch.delenv("SNGLEAKS_CONFIG", raising=False)
        patch.setattr(
            "sngleaks.pipeline.config.default_config_path", lambda: folder / "config.toml"
        )
        patch.setenv("COLUMNS", "80")
        yield


@pytest.fixture
def cli(capsys, compiled):
    """Run a command, check its exit status, and return what it printed as `.out` and `.err`."""

    def call(*words, status=0):
        capsys.readouterr()
        returned = run([str(word) for word in words])
        printed = capsys.readouterr()
        assert returned == status, printed
        return printed

    return call
