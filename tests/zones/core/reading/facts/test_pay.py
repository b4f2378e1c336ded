import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


def stated(pay):
    return pay and f"{pay.min:.10g} {pay.max:.10g} {pay.currency} {pay.period}"


@pytest.mark.parametrize(
    ("country", "text", "pay"),
    [
        ("US", "$18.75/hr plus tips", "18.75 18.75 USD hour"),
        ("US", "Salary: 90-110,000", "90000 110000 USD year"),
        ("US", "Pay is between $70k and $85k.", "70000 85000 USD year"),
        ("US", "Minimum salary: $61,000\nMaximum salary: $78,000", "61000 78000 USD year"),
        ("US", "Compensation\n$2,100 - $2,400 weekly", "2100 2400 USD week"),
        ("US", "Pay range: Min: $76,000 - Mid: $95,000 - Max: $114,000", "76000 114000 USD year"),
        ("US", "Maximum salary\n$65,000\nMinimum salary\n$55,000", "55000 65000 USD year"),
        ("US", "The fee for this position is $52 - $60 per hour.", "52 60 USD hour"),
        ("AU", "Level A - $110k - $117k - plus 17% superannuation", "110000 117000 AUD year"),
        ("SG", "The salary is budgeted to be $5,000 SGD monthly.", "5000 5000 SGD month"),
        ("US", "Pay: $28.591", "28.591 28.591 USD hour"),
        ("US", "Salary of $120,000+ equity", "120000 120000 USD year"),
        ("US", "OTE $200k-$240k. Base salary $100k-$120k.", "100000 120000 USD year"),
        ("US", "A $15,000 sign-on bonus and a base salary of $95,000.", "95000 95000 USD year"),
        ("US", "The rate is $60 USD/hour, or $120,000 USD/year.", "60 60 USD hour"),
        ("US", "Paid weekly, at a rate of $19 - $22.", "19 22 USD hour"),
        ("US", "Salary: $5,200 - $6,900", "5200 6900 USD None"),
        (None, "Salary: $80,000", "80000 80000 USD year"),
        ("CA", "Salary: $80,000 - $95,000 USD", "80000 95000 USD year"),
        ("CA", "Salaire : 22,50 $ à 26,00 $ de l'heure", "22.5 26 CAD hour"),
        ("AU", "Band 8 - $123,558.69 to $138,163.90 + super", "123558.69 138163.9 AUD year"),
        ("SG", "Salary: $5,000 - $7,000", "5000 7000 SGD month"),
        ("GB", "£28,000 per annum pro rata", "28000 28000 GBP year"),
        ("GB", "£450-£550 per day, outside IR35", "450 550 GBP day"),
        ("GB", "Up to £45k DOE", "45000 45000 GBP year"),
        ("GB", "£12.21ph", "12.21 12.21 GBP hour"),
        ("FR", "Rémunération : 45-55k€ selon profil", "45000 55000 EUR year"),
        ("FR", "Salaire : 2 100,00€ à 2 400,00€ par mois", "2100 2400 EUR month"),
        ("FR", "TJM : 500 €", "500 500 EUR day"),
        ("DE", "Stundenlohn von 15,50 €", "15.5 15.5 EUR hour"),
        ("AT", "Das Bruttomonatsgehalt beträgt EUR 3.200,--", "3200 3200 EUR month"),
        ("NL", "Een salaris tussen €3.200,- en €4.100,-", "3200 4100 EUR month"),
        ("CH", "Lohn: CHF 6’500.– pro Monat", "6500 6500 CHF month"),
        ("ES", "Salario: 24.000 - 28.000 € brutos anuales", "24000 28000 EUR year"),
        ("IT", "RAL 30.000 - 35.000", "30000 35000 EUR year"),
        ("PL", "Wynagrodzenie: 12 000 – 18 000 zł brutto/mies.", "12000 18000 PLN month"),
        ("CZ", "Mzda 45 000 - 60 000 Kč měsíčně", "45000 60000 CZK month"),
        ("SE", "Lön: 38 000 kr/mån", "38000 38000 SEK month"),
        ("NO", "Lønn kr 550 000 - 650 000 per år", "550000 650000 NOK year"),
        ("RU", "Зарплата от 150 000 до 200 000 руб. в месяц", "150000 200000 RUB month"),
        ("BR", "Salário: R$ 4.500,00 a R$ 6.000,00", "4500 6000 BRL month"),
        ("MX", "Sueldo: $18,000 a $22,000 mensuales", "18000 22000 MXN month"),
        ("MX", "Salary: $2,000 per month", "2000 2000 USD month"),
        ("CO", "Salario: $3.500.000", "3500000 3500000 COP month"),
        ("IN", "CTC: 12-18 LPA", "1200000 1800000 INR year"),
        ("IN", "Pay: ₹6,00,000 - ₹9,50,000 per year", "600000 950000 INR year"),
        ("IN", "Salary Rs. 25,000/- per month", "25000 25000 INR month"),
        ("IN", "Stipend: ₹15,000 per month", "15000 15000 INR month"),
        ("JP", "年収500万円〜800万円", "5000000 8000000 JPY year"),
        ("JP", "給与：時給１，２００円", "1200 1200 JPY hour"),
        ("JP", "月給25万5000円～30万円", "255000 300000 JPY month"),
        ("CN", "薪资：15k-25k/月", "15000 25000 CNY month"),
        ("KR", "연봉 4,000만원 ~ 5,000만원", "40000000 50000000 KRW year"),
        ("ID", "Gaji Rp 8.000.000 - Rp 12.000.000 per bulan", "8000000 12000000 IDR month"),
        ("PH", "Salary: PHP 40,000 - 60,000", "40000 60000 PHP month"),
        ("ZA", "Salary: R25 000 - R30 000 per month", "25000 30000 ZAR month"),
        ("AE", "AED 15,000 per month, tax free", "15000 15000 AED month"),
    ],
)
def test_pay_is_read_as_the_world_writes_it(read, country, text, pay):
    assert stated(read(text, country).pay) == pay


@pytest.mark.parametrize(
    "text",
    [
        "We raised $25M at a $200M valuation.",
        "Competitive salary and a $2,000 learning budget.",
        "Competitive pay, 401k and 25 days off.",
        "You will carry a quota of $800,000 a year.",
        "Close deals of $50,000 - $250,000.",
        "Benefits\n$500 per month wellness stipend",
        "Tuition reimbursement of up to $5,250 per year.",
        "Night shift differential: $3.00/hour",
        "We pay $45 per visit.",
        "A competitive salary and up to $20,000 for relocation.",
        "Over 300,000 creators earn with us.",
        "Salary is reviewed in 2026-2027.",
        "Pay depends on 30-40 hours per week.",
        "PHP 8 and 10,000 users.",
        "Our customers earn $40,000 more in sales.",
        "Manage payroll of $1,200,000 annually.",
        "Our plans are starting at $499 per month.",
    ],
)
def test_other_figures_are_not_pay(read, text):
    assert read(text, "US").pay is None


def test_of_several_ranges_the_ads_own_place_is_taken(read):
    text = "Pay ranges\nNew York: $120,000 - $150,000\nDenver: $100,000 - $130,000\nToronto: CA$110,000 - CA$140,000"
    assert stated(read(text, "US", "Denver").pay) == "100000 130000 USD year"
    assert stated(read(text, "US", "Boise").pay) == "120000 150000 USD year"
    assert stated(read(text, "CA").pay) == "110000 140000 CAD year"


def test_fields_win_over_text(read):
    fields = {"salary_min": 100_000, "salary_max": 120_000, "salary_currency": "usd", "salary_period": "YEARLY"}
    facts = read("Salary: $70,000", "US", **fields)
    assert stated(facts.pay) == "100000 120000 USD year"
    assert [evidence.source for evidence in facts.evidence if evidence.fact == "pay"] == ["salary_min"]
    assert (
        stated(read("Salary: $70,000", "CA", salary_text="$90K – $99K • Offers Equity").pay) == "90000 99000 CAD year"
    )


def test_text_mends_a_field_that_lost_its_period_cents_or_currency(read):
    fields = {"salary_min": 19, "salary_max": 22, "salary_currency": "USD"}
    assert stated(read("$19 - $22 an hour", "US", salary_period="year", **fields).pay) == "19 22 USD hour"
    assert stated(read("$19.60 - $22.40 an hour", "US", salary_period="hour", **fields).pay) == "19.6 22.4 USD hour"
    assert stated(read("$19 - $22 CAD an hour", "CA", salary_period="hour", **fields).pay) == "19 22 CAD hour"


def test_an_implausible_figure_is_shown_but_not_compared(read):
    pay = read(salary_min=150, salary_currency="USD", salary_period="year").pay
    assert (stated(pay), pay.yearly_min, pay.yearly_max) == ("150 150 USD year", None, None)
    assert read(salary_min=150, salary_currency="USD", salary_period="hour").pay.yearly_max == 312_000


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.integers(30_000, 200_000),
    st.integers(1, 90_000),
    st.sampled_from([",", ".", " ", "'", "\u202f", ""]),
    st.sampled_from(["€{} - €{}", "{}–{} €", "EUR {} to {}", "{} EUR bis {} EUR"]),
)
def test_a_range_survives_any_number_format(read, low, more, separator, form):
    written = form.format(*(f"{amount:,}".replace(",", separator) for amount in (low, low + more)))
    assert stated(read(f"Salary: {written} per year.", "DE").pay) == f"{low} {low + more} EUR year"


@pytest.mark.parametrize(
    ("country", "text", "currency", "period", "pay"),
    [
        ("US", "$80,000 - $95,000", "CAD", None, "80000 95000 CAD year"),
        ("DE", "60,000 - 70,000", "GBP", None, "60000 70000 GBP year"),
        (None, "5,000 - 6,000", "EUR", "monthly", "5000 6000 EUR month"),
        ("US", "6,000,000", "JPY", None, "6000000 6000000 JPY year"),
        ("GB", "£450", None, "daily", "450 450 GBP day"),
        ("DE", "€30 per hour", "USD", "yearly", "30 30 EUR hour"),
    ],
)
def test_unit_fields_settle_what_the_salary_text_leaves_open(read, country, text, currency, period, pay):
    assert stated(read(country=country, salary_text=text, salary_currency=currency, salary_period=period).pay) == pay
