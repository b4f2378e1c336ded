import gzip
import io
import json
import zipfile

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from seam.messages.base import Invalid
from seam.messages.lexicon import GetCredits
from tests.support.workbooks import workbook
from zones.core.lexicon.models import Occupation, PublishedLexicon, Taxonomy, Term, TermAlias
from zones.core.lexicon.operations import delete_terms
from zones.core.lexicon.queries import current_matcher, get_credits
from zones.core.lexicon.taxonomies import files
from zones.core.lexicon.taxonomies.concepts import Harvest
from zones.core.lexicon.taxonomies.onet import derive_names

ESCO = """conceptType,conceptUri,skillType,reuseLevel,preferredLabel,altLabels
KnowledgeSkillCompetence,u:1,knowledge,sector-specific,Zorblang (computer programming),"zorblang 2
quiet coding"
KnowledgeSkillCompetence,u:2,knowledge,sector-specific,peat palynology,bog pollen | mire pollen
KnowledgeSkillCompetence,u:3,skill/competence,cross-sector,greet guests,
KnowledgeSkillCompetence,u:4,knowledge,cross-sector,history,
KnowledgeSkillCompetence,u:5,knowledge,sector-specific,Kubernetes quiddities,
"""
RELATIONS = """conceptType,conceptUri,broaderType,broaderUri
KnowledgeSkillCompetence,u:1,SkillGroup,http://data.europa.eu/esco/isced-f/0613
"""
OLD_ONET = (
    "O*NET-SOC Code\tExample\tCommodity Code\tCommodity Title\tHot Technology\n"
    "15-1252.00\tAtlassian JIRA\t1\tWorkflow software\tY\n"
    "15-1252.00\tAmazon Web Services AWS software\t1\tCloud software\tY\n"
    "15-1252.00\tZorblang\t1\tCompilers\tN\n"
)
NEW_ONET = (
    "O*NET-SOC Code,Title,Workplace Example,Element ID,Element Name,Hot Technology,In Demand\n"
    "15-1252.00,Developers,Zorblang,2.E.1.a,Compilers,N,N\n"
)
TAGS = """<tags><row TagName="zorblang" Count="9000"/><row TagName="python" Count="90000"/>
<row TagName="list" Count="90000"/><row TagName="quuxdb" Count="12"/></tags>"""
SYNONYMS = "SourceTagName,TargetTagName,ApprovalDate\nzorbscript,zorblang,2020-01-01\nzorbalike,zorblang,\n"
BINDINGS = [
    {"item": {"value": f"Q{n}"}, "itemLabel": {"value": name}} for n, name in enumerate(["Zorblang", "Frobnol"])
]
SPARQL = json.dumps({"results": {"bindings": BINDINGS}})
IMPORTS = [
    ("esco", {"skills_en.csv": ESCO}),
    ("esco", {"broaderRelationsSkillPillar.csv": RELATIONS}),
    ("onet", {"Technology Skills.txt": OLD_ONET}),
    ("stackoverflow", {"Tags.xml": TAGS}),
    ("stackoverflow", {"TagSynonyms.csv": SYNONYMS}),
    ("wikidata", {"query.json": SPARQL}),
]


def zipped(members):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, content in members.items():
            writer.writestr(name, content)
    return archive.getvalue()


def test_only_what_a_dictionary_vouches_for_matches_and_the_rest_is_kept_dormant(load, found):
    for source, given_files in IMPORTS:
        load(source, given_files)
    assert found("Zorblang, zorbscript and peat palynology") == ["zorblang", "zorblang", "peat-palynology"]
    dormant = ["history", "list", "quuxdb", "greet guest", "bog pollen", "quiet coding", "frobnol"]
    assert found(f"Python, {', '.join(dormant)}, zorbalike") == ["python"]
    assert TermAlias.objects.filter(key__in=dormant, trusted=False).count() == len(dormant)
    assert found("Kubernetes quiddities") == ["kubernetes"]
    assert [credit.name for credit in get_credits(GetCredits())] == ["ESCO", "O*NET", "Stack Overflow", "Wikidata"]


def test_one_concept_is_one_skill_in_any_order_and_importing_twice_changes_nothing(load):
    def outcome(imports):
        for model in (PublishedLexicon, Taxonomy, Term):
            model.objects.all().delete()
        for source, given_files in imports:
            load(source, given_files)
        return current_matcher().version, list(Term.objects.order_by("id").values())

    assert outcome(IMPORTS) == outcome(IMPORTS[::-1] + IMPORTS[:1])
    zorblang = Term.objects.get(id="zorblang")
    assert (zorblang.kind, len(zorblang.sources), zorblang.fields[0]) == ("tool", 4, "software")
    assert set(Term.objects.filter(sources__contains=["onet", "seed"]).values_list("id", flat=True)) == {
        "jira",
        "amazon-web-services",
    }


@pytest.mark.parametrize(
    ("source", "name", "content"),
    [
        ("esco", "esco.zip", zipped({"en/skills_en.csv": ESCO, "en/notes.txt": "Hello", "__MACOSX/._a.csv": "\0"})),
        ("onet", "software_skills.csv", NEW_ONET),
        ("onet", "Tools Used.xlsx", workbook(Tools=[["O*NET-SOC Code", "Example"], ["15-1252.00", "Zorblang"]])),
        ("stackoverflow", "Tags.csv", "Id,TagName,Count\n1,zorblang,900\n"),
        ("stackoverflow", "page.json", '{"items": [{"name": "zorblang", "count": 900}]}'),
        ("wikidata", "names.csv", 'Zorblang\n"Other, Inc."\n'),
        ("wikidata", "query.csv", "item,itemLabel\nQ1,Zorblang\n"),
        ("wikidata", "bindings.json", json.dumps(BINDINGS)),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_every_layout_is_read(load, source, name, content):
    load(source, {name: content})
    assert Term.objects.get(id="zorblang").sources == [source]


def test_occupations_gather_their_titles_from_several_imports(load):
    load("onet", {"Job Titles.txt": "O*NET-SOC Code\tJob Title\tShort Title\n1\tLoaf Maker\tLM\n"})
    load("onet", {"Occupation Data.txt": "O*NET-SOC Code\tTitle\tDescription\n1\tBakers\tThey bake.\n"})
    load("onet", {"Alternate Titles.txt": "O*NET-SOC Code\tAlternate Title\tShort Title\n1\tBun Maker\tn/a\n"})
    assert list(Occupation.objects.values_list("title", "alternate_titles")) == [
        ("Bakers", ["Bun Maker", "LM", "Loaf Maker"])
    ]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"Tags.xml": TAGS, "z.xml": TAGS[:60]}, "z.xml cannot be read"),
        ({"Tags.xml": TAGS, "z.zip": "no zip"}, "z.zip cannot be read"),
        ({"z.json": "[1]"}, "z.json is not in a format of Stack Overflow"),
        ({"z.zip": zipped({"Tags.xml": " " * 3_000_000})}, "limit of 1 MB"),
        ({"skills_en.csv": ESCO}, "Found no skills"),
    ],
)
def test_a_bad_file_is_named_and_nothing_is_imported(load, monkeypatch, bad, cause):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1 << 20)
    with pytest.raises(CommandError, match=cause):
        load("stackoverflow", bad)
    assert not Taxonomy.objects.exists()


def test_with_no_path_each_source_is_downloaded(release, mirror):
    with pytest.raises(CommandError, match=r"O\*NET could not be downloaded.*404"):
        call_command("import_taxonomy", "onet", verbosity=0)
    esco = "https://ec.europa.eu/esco/download/ESCO%20dataset%20-%20v1.1.1%20-%20classification%20-%20en%20-%20csv.zip"
    mirror.serve(esco, zipped({"skills_en.csv": ESCO}))
    mirror.serve("https://www.onetcenter.org/dl_files/database/db_30_2_text.zip", zipped({"db/Skills.txt": OLD_ONET}))
    mirror.serve("https://query.wikidata.org/sparql", SPARQL.encode())
    for page, name in enumerate(["python", "zorblang"], 1):
        tags = f"https://api.stackexchange.com/2.3/tags?site=stackoverflow&sort=popular&pagesize=100&page={page}"
        mirror.serve(tags, json.dumps({"items": [{"name": name, "count": 900}], "has_more": page == 1}).encode())
    for source in files.SOURCES:
        call_command("import_taxonomy", source, verbosity=0, stdout=io.StringIO())
    assert Term.objects.get(id="zorblang").sources == list(files.SOURCES)


def test_an_onet_name_gives_the_name_that_people_write():
    assert derive_names("Border Gateway Protocol BGP") == (["Border Gateway Protocol"], "BGP")
    assert derive_names("Google Workspace software") == (["Google Workspace"], None)
    assert derive_names("Flood modeling software") == (["Flood modeling software"], None)


@given(
    st.sampled_from(list(files.SOURCES)),
    st.sampled_from([".csv", ".json", ".xml", ".zip", ".xlsx"]),
    st.sampled_from([ESCO, OLD_ONET, TAGS, SYNONYMS, SPARQL]),
    st.integers(0, 300),
    st.binary(max_size=8),
)
def test_a_damaged_file_is_read_or_refused_by_name(source, suffix, text, at, noise):
    content, harvest = text.encode()[:at] + noise + text.encode()[at + 3 :], Harvest()
    said = None
    try:
        files.gather(source, files.in_memory([(f"given{suffix}", content)]), harvest, lambda message: None)
    except Invalid as refusal:
        said = str(refusal)
    assert said is None or f"given{suffix}" in said
    assert all(proposal.spellings[0].text for proposal in files.SOURCES[source].proposals(harvest.concepts))


def test_a_joined_spelling_is_the_same_skill_and_cannot_revive_a_deleted_one(load, found):
    load("stackoverflow", {"Tags.csv": "TagName,Count\nzorb-lang,9000\n"})
    assert found("Zorb Lang") == ["zorb-lang"]
    delete_terms(ids=["zorb-lang"], now=timezone.now())
    load("onet", {"software_skills.csv": NEW_ONET})
    assert found("Zorblang, Zorb Lang") == []
    assert Term.objects.get(name__istartswith="zorb").sources == ["onet", "stackoverflow"]


def test_a_synonym_counts_only_where_the_name_has_one_meaning(load, found):
    synonyms = "SourceTagName,TargetTagName,ApprovalDate\nweiqix,go,2020\npythonix,python,2020\n"
    load("stackoverflow", {"Tags.csv": "TagName,Count\ngo,9000\npython,9000\n", "Synonyms.csv": synonyms})
    assert found("Weiqix and Pythonix") == ["python"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("Tags.xlsx", b"PK\x03\x04 cut off", "Tags.xlsx cannot be read: it is not a workbook"),
        ("Synonyms.csv", b"SourceTagName,TargetTagName\nk8s,kubernetes\n", "no synonym has an ApprovalDate"),
        ("Tags.xml.gz", b"not gzip", "Tags.xml.gz cannot be read"),
    ],
)
def test_a_file_that_would_add_nothing_by_mistake_is_refused(name, content, cause):
    given = files.in_memory([("Tags.csv", b"TagName,Count\nzorp,900\n"), (name, content)])
    with pytest.raises(Invalid, match=cause):
        files.gather("stackoverflow", given, Harvest(), lambda message: None)


def test_a_folder_gives_its_gzipped_files_and_names_those_passed_over(tmp_path):
    (tmp_path / "Tags.xml.gz").write_bytes(gzip.compress(b'<tags><row TagName="zorp" Count="900"/></tags>'))
    (tmp_path / "Read Me.txt").write_text("About these files\n")
    (tmp_path / "empty.csv").touch()
    gathered = files.gather("stackoverflow", files.on_disk([tmp_path]), Harvest(), lambda message: None)
    assert gathered == (["Tags.xml"], ["Read Me.txt", "empty.csv"])
