import pytest
from composites import PAIRS, write_works

import sutura


@pytest.fixture(scope="session")
def works(tmp_path_factory):
    return write_works(tmp_path_factory.mktemp("discovery") / "works", count=3)


@pytest.fixture(scope="session")
def mixture(works):
    return sutura.mix(works, ["worka", "workb"], max_run=60, seed=1)


@pytest.fixture
def mixed_file(mixture, tmp_path):
    return mixture.write(tmp_path / "mixture")[0]


@pytest.fixture
def synonyms_file(tmp_path):
    path = tmp_path / "synonyms.txt"
    path.write_text("\n".join(map(", ".join, PAIRS)), encoding="utf-8")
    return path
