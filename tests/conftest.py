import pytest


@pytest.fixture(autouse=True, scope="session")
def private_data_folder(tmp_path_factory):
    """Tests never touch the developer's own saved work."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WATERMELON_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield
