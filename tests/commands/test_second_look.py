import json

import pytest
from django.core.management import CommandError, call_command

from tests.learning.made_up_review import made_up_review


def test_every_exclusion_is_listed_once_and_a_slip_comes_early(tmp_path, capsys):
    documents, relevant = made_up_review(200, telling=0.6)
    slip = int(relevant.argmax())
    relevant[slip] = False
    rows = [f"c{row},{d.title},{d.abstract},{int(relevant[row])}" for row, d in enumerate(documents)]
    path = tmp_path / "review.csv"
    path.write_text("\n".join(["id,title,abstract,decision", *rows]))

    call_command("second_look", path, "--label-column", "decision", "--json")
    order = json.loads(capsys.readouterr().out)["order"]
    assert sorted(order) == sorted(f"c{row}" for row in (~relevant).nonzero()[0])
    assert f"c{slip}" in order[:10]

    call_command("second_look", path, "--label-column", "decision")
    assert [line.split("\t")[0] for line in capsys.readouterr().out.splitlines()] == order
    with pytest.raises(CommandError, match="no column “verdict”"):
        call_command("second_look", path, "--label-column", "verdict")
