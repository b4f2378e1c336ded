import pytest
from hypothesis import given
from hypothesis import strategies as st

from seam.tables import Ambiguous, Notation


def column(*values, **stated):
    notation = Notation(**stated)
    for value in values:
        notation.see_amount(value)
    return [notation.amount(value) for value in values]


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("90,000", 90_000), ("90.000", 90_000), ("1 234,5", 1234.5), ("1'234.50", 1234.5), ("12,00,000", 1_200_000),
        ("2.500e+03", 2500), ("$85k", 85_000), ("19,50 €", 19.5), ("９００", 900), ("about 50", None), ("1,2,3", None),
    ],
)  # fmt: skip
def test_an_amount_is_read_as_it_was_meant(text, amount):
    assert column(text) == [amount]


def test_the_column_or_the_user_settles_the_decimal_mark():
    assert column("19,125", "20,5") == [19.125, 20.5]
    assert column("19,125", "20.5") == [19_125, 20.5]
    assert column("19,125", decimal="comma") == [19.125]
    with pytest.raises(Ambiguous, match=r"19125 or 19\.125"):
        column("19,125")


@given(st.lists(st.integers(1, 10**10), min_size=1), st.sampled_from([",.", ".,", " ,", "'."]))
def test_grouped_amounts_are_read_back(cents, marks):
    written = [f"{amount / 100:,.2f}".translate(str.maketrans(",.", marks)) for amount in cents]
    assert column(*written) == [amount / 100 for amount in cents]
