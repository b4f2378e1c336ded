from zones.core.reading.cues import Cues, scan


def test_a_scan_keeps_the_offsets_of_the_text():
    cues, text = Cues("quokka's|wombat"), "İzmir 😀 Quokka’s WOMBAT"
    assert [text[start:end] for _, start, end in scan(text).hits[cues]] == ["Quokka’s", "WOMBAT"]


def test_cues_declared_after_a_scan_are_found_in_the_same_text():
    scan("a numbat")
    late = Cues("numbat")
    assert [start for _, start, _ in scan("a numbat").hits[late]] == [2]
