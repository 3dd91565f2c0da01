"""Check chuhe-doudizhu against RLCard (pip install rlcard==1.2.0), over its line protocol.

`rules` compares the legal plays on the turns of random games.
`match` plays RLCard's rule agent, each deal once as the landlord and once as both peasants.
"""

import argparse
import importlib
import math
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

LANDLORD = 0  # RLCard has no bidding.


class Engine:
    """One engine process, which learns only what its own seat may see."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self.stdin, self.stdout = process.stdin, process.stdout

    def tell(self, line: str) -> None:
        print(line, file=self.stdin, flush=True)

    def expect(self, word: str) -> list[str]:
        reply = self.stdout.readline().split()
        if reply[:1] != [word]:
            sys.exit(f"expected {word}, got: {' '.join(reply)}")
        return reply[1:]


@contextmanager
def three_engines(binary: str) -> Iterator[list[Engine]]:
    with ExitStack() as stack:
        pipe = subprocess.PIPE
        processes = [
            subprocess.Popen([binary], stdin=pipe, stdout=pipe, text=True)
            for _ in range(3)
        ]
        yield [Engine(stack.enter_context(process)) for process in processes]


class Deal:
    """An RLCard game, relayed to the engines in `seated`."""

    def __init__(self, seed: int, seated: dict[int, Engine]) -> None:
        module = importlib.import_module("rlcard.games.doudizhu.game")
        self.game: Any = module.DoudizhuGame()
        self.game.np_random.seed(seed)
        self.state, self.turn = self.game.init_game()
        self.seated = seated
        kitty = self.state["seen_cards"]
        for seat, engine in seated.items():
            hand = self.game.players[seat].initial_hand
            for card in kitty if seat == LANDLORD else "":
                hand = hand.replace(card, "", 1)
            engine.tell(f"seed {seed}")
            engine.tell(f"deal {seat} {hand}")
            engine.tell(f"landlord {LANDLORD} {kitty}")

    def legal(self) -> list[str]:
        """RLCard's legal actions, in an order that does not depend on string hashing."""
        return sorted(self.state["actions"])

    def play(self, action: str) -> None:
        if action not in self.state["actions"]:
            sys.exit(f"RLCard refuses {action} from {self.state['current_hand']}")
        for engine in self.seated.values():
            engine.tell(f"play {self.turn} {action}")
        self.state, self.turn = self.game.step(action)
        if self.game.is_over():
            side = "landlord" if self.landlord_won() else "peasants"
            if any(e.expect("result")[0] != side for e in self.seated.values()):
                sys.exit(f"the engine does not agree that the {side} won")

    def landlord_won(self) -> bool:
        return bool(self.game.winner_id == LANDLORD)


def check_rules(engines: list[Engine], args: argparse.Namespace) -> None:
    chooser = random.Random(args.seed)
    replies = leads = deals = 0
    while replies < args.turns:
        deal = Deal(args.seed + deals, dict(enumerate(engines)))
        deals += 1
        while not deal.game.is_over():
            engines[deal.turn].tell("moves")
            ours, theirs = sorted(engines[deal.turn].expect("moves")), deal.legal()
            if ours != theirs:
                hand, trace = deal.state["current_hand"], deal.state["trace"][-2:]
                sys.exit(f"{hand} after {trace}: ours {ours}, RLCard's {theirs}")
            replies += "pass" in theirs
            leads += "pass" not in theirs
            deal.play(chooser.choice(theirs))
    print(f"agreed on {replies} replies and {leads} leads in {deals} deals")


def play_deal(deal: Deal, agent: Any, movetime: int, times: list[float]) -> None:
    while not deal.game.is_over():
        if engine := deal.seated.get(deal.turn):
            start = time.perf_counter()
            engine.tell(f"go movetime {movetime}")
            action = engine.expect("bestplay")[0]
            times.append(1000 * (time.perf_counter() - start))
        else:
            action = agent.step({"raw_obs": deal.state | {"actions": deal.legal()}})
        deal.play(str(action))


def play_match(engines: list[Engine], args: argparse.Namespace) -> None:
    agent = importlib.import_module("rlcard.models").load("doudizhu-rule-v1").agents[0]
    importlib.import_module("numpy.random").seed(args.seed)
    for engine in engines:
        engine.tell(f"level {args.level}")
    sides = {"landlord": [0], "peasants": [1, 2]}
    wins = dict.fromkeys(sides, 0)
    times: list[float] = []
    for number in range(args.deals):
        for side, seats in sides.items():
            deal = Deal(args.seed + number, {seat: engines[seat] for seat in seats})
            play_deal(deal, agent, args.movetime, times)
            wins[side] += deal.landlord_won() == (side == "landlord")
        if (number + 1) % 100 == 0:
            print(f"{number + 1} deals: {wins}", file=sys.stderr)
    for side, won in wins.items():
        print(f"as {side}: {won} of {args.deals} ({won / args.deals:.1%})")
    share = sum(wins.values()) / (2 * args.deals)
    margin = 1.96 * math.sqrt(share * (1 - share) / (2 * args.deals))
    print(f"average: {share:.1%} +- {margin:.1%}")
    times.sort()
    print(
        f"ms a play: mean {sum(times) / len(times):.1f},"
        f" 99th percentile {times[len(times) * 99 // 100]:.1f}, most {times[-1]:.1f}"
    )


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["rules", "match"])
    parser.add_argument("--binary", default="target/release/chuhe-doudizhu")
    parser.add_argument("--seed", type=positive, default=1)
    parser.add_argument("--turns", type=positive, default=10_000, help="replies")
    parser.add_argument("--deals", type=positive, default=1_000, help="for each side")
    parser.add_argument("--movetime", type=positive, default=50, help="in ms")
    parser.add_argument("--level", choices=["easy", "medium", "hard"], default="hard")
    args = parser.parse_args()
    try:
        with three_engines(args.binary) as engines:
            (check_rules if args.task == "rules" else play_match)(engines, args)
    except (ImportError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
