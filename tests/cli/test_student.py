import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import click
import numpy as np
import pytest

from grader.cli import quiz as command


def data(result):
    return json.loads(result.stdout)


def test_list_show_submit_and_solution_have_their_json_shapes(quiz):
    listed = {entry["id"]: entry for entry in data(quiz("list", "--topic", "leverage", "--json"))}
    assert {"id": "h", "kind": "number"} in listed["leverage-simple"]["parts"]
    assert {"title", "topic", "covers"} <= set(listed["leverage-simple"])
    shown = data(quiz("show", "leverage-simple", "--seed", 7, "--json"))
    assert (shown["id"], shown["seed"]) == ("leverage-simple", 7)
    assert {"id", "kind", "prompt", "points"} <= set(shown["parts"][0])
    x, i = np.array(shown["data"]["x"]), shown["data"]["i"] - 1
    h = 1 / len(x) + (x[i] - x.mean()) ** 2 / ((x - x.mean()) ** 2).sum()
    marked = data(quiz("submit", "leverage-simple", "--seed", 7, "-a", f"h=h = {h:.4}", "--json"))
    assert (marked["score"], marked["max_score"]) == (1, 3)
    assert {"verdict", "score", "max_score", "feedback", "mistake", "line"} < set(
        marked["parts"][0]
    )
    solved = data(quiz("solution", "leverage-simple", "--seed", 7, "--json"))
    assert float(solved["answers"]["h"]) == pytest.approx(h, rel=1e-4)
    assert f"{h:.4}" in solved["solution"]


def test_without_a_seed_the_commands_agree_on_the_variant_last_shown(quiz):
    first = data(quiz("show", "simple-fit", "--json"))
    assert data(quiz("show", "simple-fit", "--json")) == first
    second = data(quiz("show", "simple-fit", "--new", "--json"))
    assert second["seed"] != first["seed"]
    slope = np.polyfit(second["data"]["x"], second["data"]["y"], 1)[0]
    assert data(quiz("submit", "simple-fit", "-a", f"slope={slope}", "--json"))["score"] == 1
    quiz("show", "simple-fit", "--seed", 3)
    assert data(quiz("solution", "simple-fit", "--json"))["seed"] == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_student_works_from_the_saved_data_and_sheet(quiz, encoding):
    quiz("show", "simple-fit", "--csv", "data.csv", "--sheet", "sheet.txt")
    rows = list(csv.DictReader(Path("data.csv").read_text(encoding="utf-8").splitlines()))
    slope, intercept = np.polyfit(*([float(row[name]) for row in rows] for name in "xy"), 1)
    text = Path("sheet.txt").read_text(encoding="utf-8")
    text = text.replace("slope ===", f"slope ===\nβ̂₁ ≈ {slope:.4f}", 1)
    text = text.replace("intercept ===", f"intercept === {intercept:.4f}")
    Path("sheet.txt").write_text(text, encoding=encoding, newline="\r\n")
    quiz("show", "simple-fit", "--new")
    assert data(quiz("submit", "sheet.txt", "--json"))["score"] == 2
    assert "exists already" in quiz("show", "simple-fit", "--sheet", "sheet.txt", status=1).stderr


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (["show", "simple-fti"], 1, "Did you mean simple-fit"),
        (["show", "../bank"], 1, "no exercise"),
        (["list", "--topic", "levrage"], 1, "Did you mean leverage"),
        (["submit", "simple-fit", "-a", "slop=1"], 1, "Did you mean slope"),
        (["submit", "simple-fit", "-a", "1.5"], 2, "PART=TEXT"),
        (["submit", "simple-fit", "-a", "s=1", "-a", "s=2"], 2, "twice"),
        (["submit", "simple-fit", "-a", "s=1", "--new"], 2, "not seen"),
        (["submit", "simple-fit"], 2, "slope, intercept"),
        (["submit", "missing.txt"], 1, "Cannot read missing.txt"),
        (["show", "simple-fit", "--csv", "no/folder.csv"], 1, "folder.csv"),
    ],
)
def test_a_users_error_is_one_clear_message(quiz, args, status, message):
    assert message in quiz(*args, status=status).stderr


def commands(group=command, path=()):
    for name, child in group.commands.items():
        yield (*path, name)
        if isinstance(child, click.Group):
            yield from commands(child, (*path, name))


@pytest.mark.parametrize("path", list(commands()), ids=" ".join)
def test_every_command_has_help_with_an_example(quiz, path):
    assert f"  quiz {' '.join(path)}" in quiz(*path, "--help").stdout.partition("Example")[2]


@pytest.mark.parametrize("args", [["--help"], ["list"]])
def test_help_and_list_import_no_numpy(args):
    run = [sys.executable, "-X", "importtime", "-m", "grader", *args]
    imports = subprocess.run(run, capture_output=True, encoding="utf-8", check=True).stderr
    assert "click" in imports
    assert "numpy" not in imports


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_in_a_terminal_submit_asks_part_by_part_and_again_if_unreadable(bank):
    answers = bank.variant("ols-matrix", 1).key.answers
    keyboard, terminal = os.openpty()
    lines = ["5 4", "4 48", "", "1,2,,", answers["xty"], "", answers["b"], ""]
    os.write(keyboard, "".join(f"{line}\n" for line in lines).encode())
    run = [sys.executable, "-m", "grader", "submit", "ols-matrix", "--seed", "1", "--json"]
    done = subprocess.run(run, stdin=terminal, capture_output=True, encoding="utf-8", timeout=60)
    os.close(keyboard), os.close(terminal)
    assert "could not be read" in done.stderr
    verdicts = [part["verdict"] for part in json.loads(done.stdout)["parts"]]
    assert verdicts == ["correct", "correct", "blank", "correct", "blank"]


def test_a_proof_comes_from_a_file_or_standard_input(quiz):
    proof = "H² = X(XᵀX)⁻¹XᵀX(XᵀX)⁻¹Xᵀ\n= H\n"
    Path("proof.txt").write_text(proof, encoding="utf-16", newline="\r\n")
    for args in [["-a", "proof=@proof.txt"], ["-a", "proof=@-"], []]:
        result = quiz("submit", "hat-idempotent", "--json", *args, typed=proof)
        assert data(result)["parts"][0]["verdict"] == "correct"
