"""Computers for which a library is not built."""

import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from packaging.requirements import Requirement

from screening.actions import jobs
from screening.actions.deciding.decisions import decide
from screening.actions.ranking.options import choose
from screening.models.ranking import RankingChoices
from screening.stages import ABSTRACTS
from tests.support import api, client_of, run_jobs

BUILT = {"cvxopt", "onnxruntime", "psycopg2-binary"}


@pytest.mark.parametrize(
    ("system", "machine", "kernel", "python", "left_out"),
    [
        ("linux", "x86_64", "", "3.11", set()),
        ("linux", "aarch64", "", "3.15", {"cvxopt", "onnxruntime"}),
        ("win32", "AMD64", "", "3.13", set()),
        ("win32", "ARM64", "", "3.13", {"cvxopt", "psycopg2-binary"}),
        ("darwin", "arm64", "24.1.0", "3.13", set()),
        ("darwin", "arm64", "23.6.0", "3.13", {"cvxopt"}),
        ("darwin", "x86_64", "24.1.0", "3.13", {"onnxruntime"}),
    ],
)
def test_a_library_is_required_only_where_it_is_built(system, machine, kernel, python, left_out):
    computer = {
        "sys_platform": system,
        "platform_machine": machine,
        "platform_version": f"Darwin Kernel Version {kernel}" if kernel else "1",
        "python_full_version": f"{python}.0",
    }
    lines = (Path(__file__).parents[1] / "requirements.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    assert BUILT - {pin.name for pin in pins if not pin.marker or pin.marker.evaluate(computer)} == left_out


def test_a_missing_option_is_named_wherever_it_is_asked_for(lead, project, citations, monkeypatch):
    for library in ("cvxopt", "onnxruntime"):
        monkeypatch.setitem(sys.modules, library, None)
    client, page = client_of(lead), f"/projects/{project.pk}/ranking/"
    refused = client.patch(api(project, "ranking/"), {"solver": "cvxopt"}, format="json")
    assert "needs cvxopt" in refused.json()["detail"]
    with pytest.raises(CommandError, match="needs cvxopt"):
        call_command("simulate", "review.csv", label_column="label", solver="cvxopt")

    choose(lead, semantic=True)
    run_jobs()
    assert "The semantic view needs onnxruntime" in client.get(page).text

    RankingChoices.objects.update(solver="cvxopt")  # as in an archive from another computer
    for citation, label in zip(citations, ["relevant", "irrelevant"] * 2, strict=False):
        decide(ABSTRACTS, lead, citation, label)
    jobs.request(jobs.RANK, project.pk)
    run_jobs(may_fail=True)
    assert "Choose the fast solver" in client.get(page).text
