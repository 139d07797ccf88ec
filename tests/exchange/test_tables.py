"""Set TABLES in the environment to play more."""

import os

import pytest

from tests.exchange.table import Table
from tests.making import seeds


@pytest.mark.parametrize(
    "seed", [*seeds(10, int(os.environ.get("TABLES", "100"))), pytest.param(377, id="one id typed thrice")]
)
def test_nothing_is_lost_or_doubled_unless_someone_chooses_it(seed):
    Table(seed).play(50)
