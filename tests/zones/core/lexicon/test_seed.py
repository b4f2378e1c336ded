from collections import defaultdict

import pytest

from seam.skills.matcher import Matcher, alias_key, skill_id
from zones.core.lexicon.seed import seed_lexicon, seed_lines


def test_the_seed_is_large_and_reaches_beyond_software():
    skills = seed_lexicon().skills
    assert len(skills) >= 3000
    assert {"software", "health", "trades", "finance", "legal"} <= {field for skill in skills for field in skill.fields}


def test_no_alias_names_two_skills():
    owners = defaultdict(set)
    for alias in seed_lexicon().aliases:
        owners[alias_key(alias.text)].add(alias.skill)
    assert {key: skills for key, skills in owners.items() if len(skills) > 1} == {}


def test_every_broader_and_related_name_exists():
    ids = {skill.id for skill in seed_lexicon().skills}
    assert [name for line in seed_lines() for name in line.broader + line.related if skill_id(name) not in ids] == []


def test_a_skill_has_one_kind_in_every_file():
    kinds = {skill.id: skill.kind for skill in seed_lexicon().skills}
    assert [line.name for line in seed_lines() if line.kind != kinds[skill_id(line.name)]] == []


def test_every_alias_can_be_typed_and_every_plain_one_is_found():
    matcher = Matcher(seed_lexicon())
    aliases = seed_lexicon().aliases
    assert [alias.text for alias in aliases if matcher.lookup(alias.text).id != alias.skill] == []
    plain = [alias for alias in aliases if not alias.ambiguous]
    assert [a.text for a in plain if [found.skill.id for found in matcher.find(a.text)] != [a.skill]] == []


def test_a_skill_in_two_files_has_both_fields_and_all_aliases(tmp_path):
    (tmp_path / "data.txt").write_text("Go | tool | Go lang\n")
    (tmp_path / "software.txt").write_text("# Languages\nGo? | tool | Golang | Programming\nProgramming | knowledge\n")
    matcher = Matcher(seed_lexicon(tmp_path))
    assert (matcher.skills["go"].fields, matcher.skills["go"].broader) == (("data", "software"), ("programming",))
    assert {a.text: a.ambiguous for a in matcher.spellings("go")} == {"Go": True, "Go lang": False, "Golang": False}


def test_a_bad_line_is_refused_by_file_and_number(tmp_path):
    (tmp_path / "it.txt").write_text("Linux | tool\nUnix | gadget\n")
    with pytest.raises(ValueError, match=r"it\.txt, line 2"):
        seed_lexicon(tmp_path)
