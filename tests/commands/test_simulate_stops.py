import json

from django.core.management import call_command

from tests.learning.made_up_review import made_up_review


def test_simulate_tells_where_each_rule_stops(tmp_path, capsys):
    documents, relevant = made_up_review(200, telling=0.6)
    rows = [f"{row},{d.title},{d.abstract},{int(relevant[row])}" for row, d in enumerate(documents)]
    path = tmp_path / "review.csv"
    path.write_text("\n".join(["id,title,abstract,decision", *rows]))
    start = "--start", f"{relevant.argmax()},{relevant.argmin()}"

    call_command("simulate", path, "--label-column", "decision", *start, "--json")
    stops = json.loads(capsys.readouterr().out)["stops"]
    assert relevant.sum() < stops["estimate"] < stops["test"] < 200

    call_command("simulate", path, "--label-column", "decision", *start)
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    for rule, screened in stops.items():
        assert ["relevance", rule, str(screened), f"({screened / 200:.1%})", "100.0%"] in lines
