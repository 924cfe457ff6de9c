"""Each database's own full-text index over SearchText. Written by hand."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_ADD = "INSERT INTO screening_search (rowid, words) VALUES (new.citation_id, new.words);"
_DROP = "INSERT INTO screening_search (screening_search, rowid, words) VALUES ('delete', old.citation_id, old.words);"

FORWARD = {
    "sqlite": [
        # The ascii tokenizer takes every other character for a letter, so it splits at the spaces alone.
        """CREATE VIRTUAL TABLE screening_search USING fts5(
            words, content=screening_searchtext, content_rowid=citation_id, tokenize=ascii, columnsize=0
        )""",
        f"CREATE TRIGGER screening_search_add AFTER INSERT ON screening_searchtext BEGIN {_ADD} END",
        f"CREATE TRIGGER screening_search_drop AFTER DELETE ON screening_searchtext BEGIN {_DROP} END",
        f"CREATE TRIGGER screening_search_edit AFTER UPDATE ON screening_searchtext BEGIN {_DROP} {_ADD} END",
        "INSERT INTO screening_search (screening_search) VALUES ('rebuild')",
    ],
    "postgresql": [
        # Not to_tsvector, whose idea of a word depends on the server's locale.
        """CREATE FUNCTION screening_search_vector(words text) RETURNS tsvector LANGUAGE sql IMMUTABLE AS $$
            SELECT string_agg(quote_literal(word) || ':' || place, ' ')::tsvector
            FROM unnest(string_to_array(words, ' ')) WITH ORDINALITY AS found (word, place)
        $$""",
        """ALTER TABLE screening_searchtext
            ADD COLUMN vector tsvector GENERATED ALWAYS AS (screening_search_vector(words)) STORED""",
        # In the row, because a phrase is checked against the vector of every candidate.
        "ALTER TABLE screening_searchtext ALTER COLUMN vector SET STORAGE MAIN",
        "CREATE INDEX screening_search ON screening_searchtext USING gin (vector)",
    ],
}
BACKWARD = {
    "sqlite": [
        *(f"DROP TRIGGER screening_search_{name}" for name in ("add", "drop", "edit")),
        "DROP TABLE screening_search",
    ],
    "postgresql": ["DROP FUNCTION screening_search_vector CASCADE"],
}


def forward(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in FORWARD[editor.connection.vendor]:
        editor.execute(statement)


def backward(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in BACKWARD[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("screening", "0001_initial")]
    operations = [migrations.RunPython(forward, backward)]
