from datetime import date

import pytest

from seam import money


def test_rates_are_dated_and_cover_the_banks_currencies_and_others():
    assert date(2025, 1, 1) < money.RATES_DATE
    assert {"USD", "EUR", "INR", "BGN", "AED", "NGN"} <= set(money.CURRENCIES)
    assert money.to_usd(100, "USD") == 100
    assert money.to_usd(367.25, "AED") == pytest.approx(100)
    assert 80 < money.to_usd(100, "EUR") < 150


def test_converting_there_and_back_gives_the_amount():
    for currency in money.CURRENCIES:
        assert money.from_usd(money.to_usd(1234, currency), currency) == pytest.approx(1234)


def test_an_unknown_currency_has_no_value():
    assert money.to_usd(1, "XXX") is money.from_usd(1, None) is money.yearly_usd(1, "XXX", "hour") is None


def test_a_year_is_full_time_work():
    assert money.yearly_usd(25, "USD", "hour") == money.yearly_usd(1000, "USD", "week") == 52_000
