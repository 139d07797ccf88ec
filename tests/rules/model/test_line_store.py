from random import Random

from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.lines import Entry


def test_a_history_behaves_like_a_list_however_it_is_chunked():
    random, history, plain = Random(1), LineStore(), []
    for step in range(500):
        new = [
            Entry(id=f"{step}.{n}", character=random.choice("ab"), session=step // 50)
            for n in range(random.choice([1, 1, 9]))
        ]
        history, plain = history.add(*new), plain + new
        if step % 40 == 0:
            gone = random.sample(plain, len(plain) // 10)
            history, plain = history.without(gone), [entry for entry in plain if entry not in gone]
    assert (list(history), len(history), list(reversed(history))) == (plain, len(plain), plain[::-1])
    assert history.about("a", since=7) == [
        entry for entry in plain if entry.character == "a" and entry.session >= 7
    ]
    assert history.add(plain[0]).chunks[0] is history.chunks[0]
