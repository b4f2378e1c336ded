from collections import defaultdict

import msgspec

from web.api.schema import openapi


def test_no_two_types_share_a_name_in_the_schema(monkeypatch):
    """The first would stand in for the second, with no warning."""
    shapes, describe = defaultdict(set), msgspec.json.schema_components

    def noting(types, **options):
        schemas, components = describe(types, **options)
        for name, shape in components.items():
            shapes[name].add(str(shape))
        return schemas, components

    monkeypatch.setattr(msgspec.json, "schema_components", noting)
    openapi.__wrapped__()
    assert "RoleCard" in shapes
    assert [name for name, found in shapes.items() if len(found) > 1] == []
