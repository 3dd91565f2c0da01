#!/usr/bin/env python3
"""Tunes the search's numbers by SPSA, and writes them to the engine's params.rs.

Each step nudges every number up or down at random, plays that against the opposite
nudge, and moves towards the winner. Confirm the result with a match on a clock.

    cargo build --release --features tune
    scripts/tune.py target/release/chuhe '^(?!time)' --games 20000 -- nodes=10000
"""

import argparse
import random
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock

PARAMS = Path(__file__).resolve().parent.parent / "crates/engine/src/search/params.rs"
DECLARATION = re.compile(r"^    (\w+) = (\d+);$", re.MULTILINE)
RESULT = re.compile(r"Wins: (\d+), Losses: (\d+)")
ADJUDICATION = (
    "-draw movenumber=40 movecount=12 score=15 "
    "-resign movecount=4 score=900 twosided=true"
)
GAMES_A_STEP = 4
# A nudge is this share of a number's first value.
NUDGE = 0.33
# Smaller numbers are depths and counts, which a nudge of a whole 1 would swamp.
SMALLEST = 6


class Tuner:
    """The numbers so far, shared by the matches in play."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.values = {
            name: float(value)
            for name, value in DECLARATION.findall(PARAMS.read_text())
            if re.search(options.names, name) and int(value) >= SMALLEST
        }
        self.nudges = {name: NUDGE * value for name, value in self.values.items()}
        self.steps = options.games // GAMES_A_STEP
        self.lock = Lock()

    def step(self, number: int) -> None:
        rng = random.Random(f"{self.options.seed} {number}")
        nudges = {name: rng.choice([-n, n]) for name, n in self.nudges.items()}
        lead = self.lead(nudges, rng)
        rate = self.options.rate * (1 - 0.8 * number / self.steps)
        with self.lock:
            for name, nudge in nudges.items():
                self.values[name] = max(0, self.values[name] + rate * lead * nudge)
            if (number + 1) % 250 == 0:
                print(f"{(number + 1) * GAMES_A_STEP} games", flush=True)
                self.save()

    def lead(self, nudges: dict[str, float], rng: random.Random) -> int:
        """The wins less the losses of the nudged numbers."""
        command = [self.options.engine, "match", *ADJUDICATION.split()]
        for sign in [1, -1]:
            command += ["-engine", f"cmd={self.options.engine}", f"name=nudged{sign}"]
            for name, nudge in nudges.items():
                # Rounding at random keeps a small number's fraction in play.
                value = int(self.values[name] + sign * nudge + rng.random())
                command.append(f"option.{name}={max(1, value)}")
        command += ["-each", *self.options.each, "-rounds", str(GAMES_A_STEP // 2)]
        command += ["-srand", str(rng.getrandbits(31))]
        said = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True)
        wins, losses = RESULT.findall(said.stdout)[-1]
        return int(wins) - int(losses)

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
    parser.add_argument("each", nargs="+", help="settings for `chuhe match -each`")
    parser.add_argument("--games", type=int, default=10000)
    parser.add_argument("--concurrency", type=int, default=2)
    parser.add_argument("--rate", type=float, default=0.015, help="nudges a win")
    parser.add_argument("--seed", type=int, default=1)
    tuner = Tuner(parser.parse_args())
    if not tuner.values:
        parser.error("no number's name matches the pattern")
    with ThreadPoolExecutor(tuner.options.concurrency) as pool:
        list(pool.map(tuner.step, range(tuner.steps)))
    tuner.save()


if __name__ == "__main__":
    main()
