import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.learning.tiny_model import write_tiny_model
from tests.learning.trials import search

DOCUMENTS, RELEVANT = search(40)
ROWS = [f"c{row},{d.title},{d.abstract},{int(RELEVANT[row])}" for row, d in enumerate(DOCUMENTS)]


@pytest.fixture
def simulate(tmp_path):
    def run(*flags, rows=ROWS, column="decision"):
        path, output = tmp_path / "review.csv", io.StringIO()
        path.write_text("\n".join(["id,title,abstract,decision", *rows]), encoding="utf-8")
        call_command("simulate", path, "--label-column", column, *flags, stdout=output, stderr=io.StringIO())
        return json.loads(output.getvalue())["order"] if "--json" in flags else output.getvalue()

    return run


def test_json_holds_every_row_with_the_start_first(simulate):
    order = simulate(
        "--json", "--start", "c8,c3", rows=[*ROWS, "empty,,,0", ROWS[1].replace("c1", "twin", 1)]
    )
    assert order[:2] == ["c8", "c3"]
    assert sorted(order) == sorted([*(f"c{row}" for row in range(40)), "empty", "twin"])
    assert {"c0", "c16", "c24", "c32"} <= set(order[:15])


def test_an_unclear_table_is_told_to_rename_its_columns(tmp_path):
    (path := tmp_path / "a.csv").write_text("Heading,decision\nMoss,1\nFern,0\n")
    with pytest.raises(
        CommandError, match=r"a\.csv: No column .* title\. In the file's header, name the column"
    ):
        call_command("simulate", path, "--label-column", "decision")


def test_the_seed_repeats_a_run(simulate):
    assert simulate("--json", "--seed", "1") == simulate("--json", "--seed", "1") != simulate("--json")


def test_labels_as_people_write_them(simulate):
    words = {"1": ["Yes", "1.0", " include", "１", "1.00E+00"], "0": ["NO", "-1", "Excluded ", "n", "-1.0"]}
    rows = [row[:-1] + words[row[-1]][n % 5] for n, row in enumerate(ROWS)]
    assert simulate("--json", rows=rows, column="Decision") == simulate("--json")


def test_terms_order_the_first_citations(simulate, tmp_path):
    (tmp_path / "terms.tsv").write_text("placebo\t2\ninsomnia\t1\nmice\t-1\n")
    assert RELEVANT[int(simulate("--json", "--terms", tmp_path / "terms.tsv")[0][1:])]


def test_semantic_uses_the_model_in_the_settings(simulate, settings, tmp_path):
    settings.CACHE_DIR, settings.EMBEDDING_MODEL = tmp_path, str(tmp_path / "model")
    with pytest.raises(CommandError, match="does not exist"):
        simulate("--semantic")
    write_tiny_model(tmp_path / "model")
    assert simulate("--json", "--semantic") != simulate("--json")


def test_people_get_figures_and_a_curve_for_each_ordering(simulate, tmp_path):
    chart = tmp_path / "recall.svg"
    text = simulate("--start", "c0,c1", "--ordering", "relevance", "--ordering", "random", "--chart", chart)
    losses = {line.split()[0]: float(line.split()[1]) for line in text.splitlines()[3:5]}
    assert text.startswith("40 citations, 5 relevant")
    assert losses["relevance"] < 0.15 < losses["random"]
    assert "* relevance   o random" in text
    assert "Citations screened" in chart.read_text()


@pytest.mark.parametrize(
    ("flags", "given", "message"),
    [
        ([], {"column": "verdict"}, "no column “verdict”.*decision"),
        ([], {"rows": [*ROWS, "x,a title,,maybe"]}, "Line 42: “decision” holds “maybe”"),
        ([], {"rows": [*ROWS, "x,a title,,"]}, "Line 42: “decision” is empty"),
        ([], {"rows": [*ROWS, "x,a title,,-1"]}, "0 may mean maybe"),
        ([], {"rows": [*ROWS, "x,a title,,−1.0"]}, "0 may mean maybe"),
        ([], {"rows": ROWS[1:8]}, "some citations relevant"),
        (["--start", "c99"], {}, "No citation has the id “c99”"),
        (["--start", "c1"], {"rows": [*ROWS, ROWS[1]]}, "Several citations have the id “c1”"),
        (["--terms", "absent.tsv"], {}, "absent.tsv: No such file"),
        (["--seed", "-1"], {}, "cannot be negative"),
        (["--chart", "curve.doc"], {}, r"\.svg"),
        (["--chart", "absent/curve.svg"], {}, "absent/curve.svg: No such file"),
        (["--json", "--ordering", "random", "--ordering", "relevance"], {}, "one --ordering"),
    ],
)
def test_bad_input_is_named(simulate, flags, given, message):
    with pytest.raises(CommandError, match=message):
        simulate(*flags, **given)
