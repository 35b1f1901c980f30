from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bloodied import Refused
from bloodied.core.chance import outcomes
from bloodied.core.clock import parse_span, span_words
from bloodied.core.dice import Dice, Term, distribution, parse_dice
from bloodied.core.tabular import to_csv, to_markdown

terms = st.builds(Term, st.integers(-2, 2).filter(bool), st.integers(1, 6))
dice = st.builds(Dice, st.lists(terms, max_size=2).map(tuple), st.integers(-9, 9))


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("d6", "1d6"),
        ("2D6 + 3", "2d6+3"),
        ("1d8+-1", "1d8-1"),
        ("1d8–1", "1d8-1"),
        ("d%", "1d100"),
        ("1+d4−d6+2", "1d4-1d6+3"),
    ],
)
def test_spellings(text, plain):
    assert str(parse_dice(text)) == plain


@pytest.mark.parametrize(
    "text", ["", "d", "2d", "0d6", "1d0", "2d6+", "2d6 3", "2d6x2", "1d6++1", "1.5", "1001d6", "d1001", "9" * 300, "٣"]
)
def test_refusals(text):
    with pytest.raises(Refused):
        parse_dice(text)


@given(dice)
def test_printed_dice_read_back(roll):
    assert parse_dice(str(roll)) == roll


@given(st.text("0123456789dD+-–% x.", max_size=30) | st.text(max_size=10))
def test_any_text_is_read_whole_or_refused(text):
    try:
        roll = parse_dice(text)
    except Refused as refusal:
        assert str(refusal)
    else:
        assert roll.minimum <= roll.average <= roll.maximum


@given(dice)
def test_the_distribution_matches_brute_force(roll):
    faces = [
        [face * (1 if number > 0 else -1) for face in range(1, sides + 1)]
        for number, sides in roll.terms
        for _ in range(abs(number))
    ]
    ways = Counter(sum(each) + roll.bonus for each in product(*faces))
    assert dict(distribution(roll)) == pytest.approx({total: count / ways.total() for total, count in ways.items()})


def test_the_enumerator_follows_rolls_that_depend_on_rolls():
    def rule(chance):
        return chance.total(parse_dice("d2"), "") if chance.check(4, 15, "") else chance.percent(10, "") * 9

    assert outcomes(rule) == pytest.approx({1: 0.25, 2: 0.25, 9: 0.05, 0: 0.45})


@given(st.integers(1, 10**8))
def test_spans_read_back(seconds):
    assert parse_span(span_words(seconds)) == seconds


def test_text_stays_text_in_tables():
    assert to_csv([{"name": "=1+1", "hp": -3}, {"name": " @x"}]) == "name,hp\n'=1+1,-3\n' @x,\n"
    assert to_markdown([{"name": "<b>a|*b*"}]).splitlines()[2] == r"| &lt;b&gt;a\|\*b\* |"
