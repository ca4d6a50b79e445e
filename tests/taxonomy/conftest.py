import pytest

from gridx.taxonomy.catalog import load_catalog


@pytest.fixture
def catalog():
    return load_catalog()
