from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from web.charts import Chart, inline, standalone


@pytest.mark.parametrize("kind", ["bars", "ranges", "columns", "lines"])
@settings(max_examples=25, deadline=None)
@given(rows=st.lists(st.tuples(st.text(max_size=70), st.integers(0, 10**7)), min_size=1, max_size=6))
def test_any_labels_and_values_give_well_formed_svg_with_no_script(kind, rows):
    labels, values = zip(*rows, strict=True)
    chart = Chart(kind, labels, {"Roles": values})
    for svg in (inline(chart, labels[0]), standalone(chart, labels[0], labels[-1])):
        tags = {element.tag.rpartition("}")[2] for element in ElementTree.fromstring(svg).iter()}
        assert tags <= {"svg", "defs", "style", "title", "g", "rect", "path", "text", "tspan"}
