from hypothesis import given
from hypothesis import strategies as st

from frontend import charts


def rows(players):
    return [{"moves": moves, "players": count} for moves, count in players.items()]


@given(st.dictionaries(st.integers(40, 2000), st.integers(1, 100_000), min_size=1), st.integers(40, 400))
def test_a_histogram_counts_each_player_in_the_bar_that_names_their_moves(players, par):
    mine = next(iter(players))
    bars = charts.histogram(rows(players), par=par, mine=mine)

    def holds(bar, moves):
        return bar.first <= moves <= (bar.last or moves)

    assert charts.FEWEST_BARS <= len(bars) <= charts.MOST_BARS
    assert sum(bar.players for bar in bars) == sum(players.values())
    for bar in bars:
        assert bar.players == sum(count for moves, count in players.items() if holds(bar, moves))
        assert bar.is_mine == holds(bar, mine)
        assert bool(bar.height) == bool(bar.players)
    assert [bar.first for bar in bars if bar.is_par] == [par]


def test_one_very_long_line_does_not_squeeze_the_histogram():
    bars = charts.histogram(rows({80: 50, 81: 50, 1999: 1}), par=80)
    assert [(bar.first, bar.last, bar.players) for bar in bars if bar.players] == [
        (80, 80, 50),
        (81, 81, 50),
        (91, None, 1),
    ]


def test_a_ratings_course_lies_between_round_numbers():
    course = charts.course([1450, 1500, 1550])
    assert (course.ticks, course.points) == ((1600, 1500, 1400), "0.0,75.0 50.0,50.0 100.0,25.0")
    assert charts.course([1500]).points == "0.0,50.0 100.0,50.0"
