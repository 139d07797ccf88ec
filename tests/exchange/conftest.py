import pytest

import amber_sheet as amber


@pytest.fixture
def mc(example):
    return amber.begin_session(example)


@pytest.fixture
def copy(mc):
    return amber.hand_out(mc, "corvin")
