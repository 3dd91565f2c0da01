#!/usr/bin/env python3
"""Tunes the search's numbers by SPSA, and writes them to the engine's params.rs.

Each step nudges every number up or down at random, plays that against the opposite
nudge, and moves towards the winner. Games stop early, and the untuned engine scores
their last positions: that says more in the same time than results do. So give it starts
from all phases of a game, and confirm the result with whole games on a clock.

    cargo build --release --features tune
    scripts/tune.py target/release/chuhe '^(?!time)' starts.fen -- nodes=50000
"""

import argparse
import math
import random
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock

PARAMS = Path(__file__).resolve().parent.parent / "crates/engine/src/search/params.rs"
DECLARATION = re.compile(r"^    (\w+) = (\d+);$", re.MULTILINE)
TAG = re.compile(r'^\[(\w+) "(.*)"\]$', re.MULTILINE)
MOVE = re.compile(r"\. ([A-I]\d)-([A-I]\d)")
SCORE = re.compile(r" score (cp|mate) (-?\d+)")
RED_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
JUDGE_NODES = 100_000
# The score at which the judge expects sigmoid(1) of the points.
SCORE_SCALE = 150
# A nudge is this share of a number's first value. Depths and counts need more to change at all.
NUDGE, LEAST_NUDGE = 0.33, 0.8


class Tuner:
    """The numbers so far, shared by the matches in play."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.values = {
            name: float(value)
            for name, value in DECLARATION.findall(PARAMS.read_text())
            if re.search(options.names, name)
        }
        self.nudges = {
            name: max(NUDGE * value, LEAST_NUDGE) for name, value in self.values.items()
        }
        lines = options.starts.read_text(encoding="utf-8-sig").splitlines()
        self.starts = [line for line in lines if line.strip()]
        self.lock = Lock()

    def step(self, number: int) -> None:
        rng = random.Random(f"{self.options.seed} {number}")
        nudges = {name: rng.choice([-n, n]) for name, n in self.nudges.items()}
        # Rounding at random keeps a small number's fraction in play.
        sides = [
            {
                name: max(1, int(self.values[name] + sign * nudge + rng.random()))
                for name, nudge in nudges.items()
            }
            for sign in (1, -1)
        ]
        lead = self.lead(sides, rng.choice(self.starts))
        rate = self.options.rate * (1 - 0.8 * number / self.options.pairs)
        with self.lock:
            for name, nudge in nudges.items():
                self.values[name] = max(1, self.values[name] + rate * lead * nudge)
            if (number + 1) % 250 == 0:
                print(f"{number + 1} pairs", flush=True)
                self.save()

    def lead(self, sides: list[dict[str, int]], start: str) -> float:
        """The first side's points less the other's, in a pair of games."""
        command = [self.options.engine, "match", "-rounds", "1"]
        for number, values in enumerate(sides):
            command += ["-engine", f"cmd={self.options.engine}", f"name={number}"]
            command += [f"option.{name}={value}" for name, value in values.items()]
        command += ["-each", *self.options.each, "-maxmoves", str(self.options.moves)]
        with tempfile.TemporaryDirectory() as folder:
            opening, games = Path(folder, "start.fen"), Path(folder, "games.pgn")
            opening.write_text(start)
            command += ["-openings", f"file={opening}", "-pgnout", f"file={games}"]
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            played = games.read_text().split("[Event ")[1:]
        return sum(self.judge(start, game) for game in played)

    def judge(self, start: str, game: str) -> float:
        """From -1 to 1, for the first side."""
        tags = dict(TAG.findall(game))
        red_points = RED_POINTS[tags["Result"]]
        if tags["Termination"] == "adjudication":
            moves = ["".join(points).lower() for points in MOVE.findall(game)]
            points = self.expected_points(f"{start} moves {' '.join(moves)}")
            red_moves = ("b" not in start.split()[1:2]) == (len(moves) % 2 == 0)
            red_points = points if red_moves else 1 - points
        return (2 * red_points - 1) * (1 if tags["Red"] == "0" else -1)

    def expected_points(self, position: str) -> float:
        """For the side to move."""
        asked = f"uci\nposition fen {position}\ngo nodes {JUDGE_NODES}\n"
        said = subprocess.check_output([self.options.engine], input=asked, text=True)
        unit, score = SCORE.findall(said)[-1]
        if unit == "mate":
            return float(int(score) > 0)
        return 1 / (1 + math.exp(-int(score) / SCORE_SCALE))

    def save(self) -> None:
        def declared(old: re.Match[str]) -> str:
            return f"    {old[1]} = {round(self.values.get(old[1], int(old[2])))};"

        PARAMS.write_text(DECLARATION.sub(declared, PARAMS.read_text()))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("engine", help="a chuhe built with --features tune")
    parser.add_argument("names", help="a pattern for the numbers to tune")
    parser.add_argument("starts", type=Path, help="a file with a FEN on each line")
    parser.add_argument("each", nargs="+", help="settings for `chuhe match -each`")
    parser.add_argument("--pairs", type=int, default=3000, help="of games")
    parser.add_argument("--moves", type=int, default=16, help="by each side in a game")
    parser.add_argument("--concurrency", type=int, default=2)
    parser.add_argument("--rate", type=float, default=0.015, help="nudges a point")
    parser.add_argument("--seed", type=int, default=1)
    tuner = Tuner(parser.parse_args())
    if not tuner.values:
        parser.error("no number's name matches the pattern")
    with ThreadPoolExecutor(tuner.options.concurrency) as pool:
        list(pool.map(tuner.step, range(tuner.options.pairs)))
    tuner.save()


if __name__ == "__main__":
    main()
