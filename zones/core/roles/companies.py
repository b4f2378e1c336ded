"""Which company a name means."""

from collections import defaultdict
from collections.abc import Iterable

from seam.names import MAX_NAME, name_key
from zones.core.roles.models import Company, CompanyAlias
from zones.core.roles.names import FROM_TEXT, Spelling, glued, is_slug, slug, spelling

TEXTS_SEARCHED = 3  # for a slug's proper spelling, in each batch

Naming = tuple[str, str]  # a name, and the text of an ad that bears it


def company_named(name: str | None) -> Company | None:
    """The company with this name in any spelling, made if it is new. None for a name that states no employer."""
    return companies_named([(name or "", "")]).get(name_key(name))


def companies_named(namings: Iterable[Naming]) -> dict[str, Company]:
    """Companies by the key of each name, in a fixed number of queries."""
    by_key = defaultdict(list)
    for naming in namings:
        if key := name_key(naming[0]):
            by_key[key].append(naming)
    found = _by_alias(by_key)
    if new := {key: namings for key, namings in sorted(by_key.items()) if key not in found}:
        _create(new)
        found |= _by_alias(new)
    return found


def improve_names(named: Iterable[tuple[Company, Naming]]) -> list[Company]:
    """Give each company the best spelling of its own name among these. Returns those renamed."""
    by_company = defaultdict(list)
    for company, naming in named:
        name = naming[0]
        is_own = name_key(name) == name_key(company.slug) or glued(name) == glued(company.slug)
        if is_own and (company.name_rank < FROM_TEXT or not is_slug(name)):
            by_company[company].append(naming)
    renamed = []
    for company, namings in by_company.items():
        best = _best_spelling(namings)
        if best.beats(Spelling(company.name_rank, company.name)):
            if best.name != company.name:
                renamed.append(company)
            # The condition lets an operator's name, given meanwhile, stand.
            Company.objects.filter(pk=company.pk, name_rank=company.name_rank).update(
                name=best.name, name_rank=best.rank
            )
            company.name_rank, company.name = best
    return renamed


def _best_spelling(namings: list[Naming]) -> Spelling:
    spellings = [spelling(name) for name in {name for name, _ in namings}]
    spellings += [spelling(name, text) for name, text in namings[:TEXTS_SEARCHED]]
    return min(spellings, key=lambda found: (-found.rank, found.name))


def _by_alias(keys: Iterable[str]) -> dict[str, Company]:
    aliases = CompanyAlias.objects.filter(key__among=list(keys)).select_related("company")
    one_each: dict[int, Company] = {}
    return {alias.key: one_each.setdefault(alias.company_id, alias.company) for alias in aliases}


def _create(namings: dict[str, list[Naming]]) -> None:
    """Conflicts are ignored, since another process may be adding the same company."""
    names = {key: found[0][0][:MAX_NAME] for key, found in namings.items()}
    # "figandfern" and "Fig & Fern" have different keys, as "and" cannot be taken out of every word.
    twins = _by_alias(twin for key, name in names.items() for twin in (glued(name), key.replace("and", "", 1)))
    slugs = {glued(company.slug): company.slug for company in twins.values()}
    companies = []
    for key, name in names.items():
        if glued(name) not in slugs:
            rank, best = _best_spelling(namings[key])
            slugs[glued(name)] = slug(best if name_key(best) == key else name)
            companies.append(Company(slug=slugs[glued(name)], name=best, name_rank=rank))
    Company.objects.bulk_create(companies, ignore_conflicts=True)
    ids = dict(Company.objects.filter(slug__among=slugs.values()).values_list("slug", "id"))
    aliases = [CompanyAlias(key=key, name=name, company_id=ids[slugs[glued(name)]]) for key, name in names.items()]
    CompanyAlias.objects.bulk_create(aliases, ignore_conflicts=True)
