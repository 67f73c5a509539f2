import pytest

from tests.workspaces import forget_results


def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.path.is_relative_to(config.rootpath / "tests/browser"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True, scope="session")
def private_data_folder(tmp_path_factory):
    """Tests never touch the developer's own saved work."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WATERMELON_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(autouse=True)
def own_results():
    """What a test computes must not spare the next one the work."""
    forget_results()
