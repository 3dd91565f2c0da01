"""Every test, and the manual, runs in a folder of its own with some self-play in it."""

import shutil
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[2] / "tests" / "samples"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copy(SAMPLES / "training" / "v1.data", tmp_path / "games.data")
    shutil.copy(SAMPLES / "training" / "v1.net", tmp_path)
    shutil.copy(SAMPLES / "records" / "annotated.pgn", tmp_path)
    shutil.copytree(SAMPLES / "tables", tmp_path / "tables")
    monkeypatch.chdir(tmp_path)
    return tmp_path
