"""Compares the legal moves of chuhe-checkers with OpenSpiel's in random positions.

Needs `pip install open_spiel`. Exits 1 if any position differs. OpenSpiel has no rule against
spoiling, so a position that this rule has ended, which is rare in random play, differs by design.
"""

import argparse
import importlib
import random
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

# OpenSpiel has no type stubs.
pyspiel = importlib.import_module("pyspiel")

END_TURN = 726
POSITIONS_PER_GAME = 10
MOST_TURNS_BETWEEN_POSITIONS = 40


def turns(state: Any) -> dict[str, Any]:
    """Maps each move to the state after it. OpenSpiel plays a chain one hop at a time."""
    player = state.current_player()
    found = {}
    seen = set()
    pending = [(state, "", "")]
    while pending:
        node, origin, hole = pending.pop(0)
        for action in node.legal_actions():
            start, end = origin, hole
            if action != END_TURN:
                source, end = node.action_to_string(action).replace("=>", "->").split("->")
                start = origin or source
                if (start, end) in seen:
                    continue
                seen.add((start, end))
            child = node.child(action)
            if child.current_player() == player:
                pending.append((child, start, end))
            else:
                found[f"{start}-{end}" if start else "pass"] = child
    return found


def describe(state: Any, players: int) -> str:
    """The position in the notation of `position pieces`, read from OpenSpiel's diagram."""
    marks = "".join(str(state).splitlines()[:17]).replace(" ", "")
    armies = (
        ",".join(str(hole) for hole, mark in enumerate(marks) if mark == str(player + 1))
        for player in range(players)
    )
    return f"{'/'.join(armies)} {state.current_player() + 1}"


def samples(rng: random.Random) -> Iterator[tuple[str, set[str]]]:
    """Positions with their moves, from random games of each number of players in turn."""
    while True:
        for players in (2, 3, 4, 6):
            game = pyspiel.load_game("chinese_checkers", {"players": players})
            state = game.new_initial_state()
            for _ in range(POSITIONS_PER_GAME):
                for _ in range(rng.randint(1, MOST_TURNS_BETWEEN_POSITIONS)):
                    state = rng.choice(list(turns(state).values()))
                yield describe(state, players), set(turns(state))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the chuhe-checkers binary")
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    source = samples(random.Random(args.seed))
    cases = [next(source) for _ in range(args.positions)]
    script = "".join(f"position pieces {position}\nmoves\n" for position, _ in cases)
    replies = subprocess.check_output([args.program], input=script, text=True).splitlines()
    agreed = 0
    for (position, expected), reply in zip(cases, replies, strict=True):
        if sorted(reply.split()[1:]) == sorted(expected):
            agreed += 1
        else:
            print(f"{position}: OpenSpiel has {sorted(expected)}, but we say {reply}")
    moves = sum(len(expected) for _, expected in cases)
    print(f"{agreed} of {len(cases)} positions agree ({moves} moves)")
    return 0 if agreed == len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
