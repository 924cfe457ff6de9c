"""PostgreSQL keeps 256 positions of a word. Later ones are now indexed as word¶1, word¶2 and so on."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

VECTOR = """CREATE OR REPLACE FUNCTION screening_search_vector(words text) RETURNS tsvector
LANGUAGE sql IMMUTABLE AS $$
    SELECT string_agg(quote_literal(word || coalesce('¶' || nullif(part, 0), '')) || ':' || place, ' ')::tsvector
    FROM (
        SELECT word, place, row_number() OVER (PARTITION BY word COLLATE "C") / 256 AS part
        FROM unnest(string_to_array(words, ' ')) WITH ORDINALITY AS found (word, place)
    ) AS numbered
$$"""
# Writing a row makes its vector again.
REINDEX = """UPDATE screening_searchtext SET words = words
WHERE EXISTS (SELECT FROM unnest(vector) WHERE cardinality(positions) >= 255)"""


def forward(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute(VECTOR)
        editor.execute(REINDEX)


class Migration(migrations.Migration):
    dependencies = [("screening", "0011_shared_pace")]
    operations = [migrations.RunPython(forward, migrations.RunPython.noop)]
