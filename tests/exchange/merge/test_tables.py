import pytest

from tests.exchange.merge.table import Table
from tests.making import seeds


@pytest.mark.parametrize("seed", seeds(10, 2000))
def test_nothing_is_lost_or_doubled_unless_someone_chooses_it(seed):
    Table(seed).play(50)
