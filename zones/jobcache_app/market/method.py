"""How each figure is counted, for the reader of its page. docs/market.md has the whole method."""

from seam.messages.market import Demand, Figure, Hiring, PayFigures, Postings, SkillPairs, Summary, TimeOpen, Trends
from web.labels import day_label

_ROLES = (
    "Several ads for one job count as one role. The figures describe the job boards and files that this site holds, "
    "which are no random sample of all jobs."
)
_SHARES = "A share is of all roles selected, whether or not their ads say. It needs 10 roles."
_SAME_BOARDS = (
    "Only job boards that were read from before the first day until after the last count, so adding a board is no "
    "rise. A role counts once, when it first opened. Imported files never count, and the season is not allowed for."
)
_METHODS: dict[type[Figure], tuple[str, ...]] = {
    Summary: (_SHARES, "A role is reposted if it closed and came back as a new ad."),
    Demand: (
        _SHARES,
        "Skills, places and levels are read from ads by rules, which miss some. A role may have several.",
    ),
    SkillPairs: (
        "Pairs are drawn from the 50 commonest skills, and need 5 roles from 3 employers. “Times chance” is how many "
        "times as often two skills come together as they would if they were unrelated.",
    ),
    PayFigures: (
        "A role's pay is the middle of its advertised range, for a year of full-time work (2,080 hours). It is not "
        "what anyone earns, and ads that state pay may differ from those that do not. A row needs 10 roles.",
        "An ad for several countries may state the pay of any one, so it counts in no figure for a place.",
        "The median's 95% interval allows for an employer paying all its roles alike, and needs 3 employers. One "
        "that has more than a quarter of a row is named.",
    ),
    Trends: (
        _SAME_BOARDS,
        "A change in share is against all new roles selected, so that a rising market does not lift every row. "
        "Intervals allow for employers posting in bursts. A row needs 30 new roles from 3 employers.",
        "▲ and ▼ mark changes beyond chance. Among many rows some stand out by luck, so that takes more than an "
        "interval that leaves out zero: of the marked rows, about 1 in 20 at most is expected to be wrong.",
    ),
    Hiring: (_SAME_BOARDS,),
    TimeOpen: (
        "The Kaplan-Meier estimate: a role that is still open counts for as long as it has been watched, and one "
        "whose job board is no longer read leaves the count without closing. A closing does not mean that the job "
        "was filled.",
    ),
    Postings: ("Imported roles, open or closed, by the date that their ads state.",),
}


def method(figure: Figure) -> list[str]:
    """Its paragraphs."""
    sample = figure.sample
    when = f"Counted on {day_label(sample.as_of)}, from corpus version {sample.corpus_version:,}."
    return [*_METHODS[type(figure)], *([rates(figure)] if isinstance(figure, PayFigures) else []), _ROLES, when]


def rates(pay: PayFigures) -> str:
    return (
        f"Other currencies are converted at the European Central Bank's rates of {day_label(pay.rates_date)}, or, "
        f"where it quotes none, at estimates of {day_label(pay.estimated_rates_date)}."
    )
