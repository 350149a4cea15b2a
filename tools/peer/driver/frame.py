"""`peer frame`: the stock server's CPU time per frame, and to load a map."""

from argparse import Namespace
from statistics import fmean, median
from typing import NamedTuple

from .bsp import Map
from .engine import Outcome, exit_if_game_stopped
from .files import Failure, Record, compact, write_records
from .script import Script, load_script
from .workload import workload

GENERATED_SECONDS = 30


class Frame(NamedTuple):
    """As the module reports it."""

    think_ns: int
    game_ns: int
    in_use: int
    missiles: int
    slots: int
    traces: int
    links: int
    syscalls: int

    def work(self) -> tuple[int, ...]:
        return self.in_use, self.missiles, self.slots, self.traces, self.links


def frame_figures(runs: list[list[Frame]]) -> Record:
    frames = runs[0]
    if not frames:
        raise Failure("no frames are left after the warm-up")
    if any([frame.work() for frame in run] != [frame.work() for frame in frames] for run in runs):
        raise Failure("the repeats did different work, so their times cannot be combined")
    # Every repeat does the same work, so each frame's cost is its minimum over the repeats.
    think = [max(0, min(frame.think_ns for frame in same)) / 1000 for same in zip(*runs)]
    game = [max(0, min(frame.game_ns for frame in same)) / 1000 for same in zip(*runs)]
    total = sorted(map(sum, zip(think, game)))
    _, _, in_use, missiles, slots, traces, links, syscalls = zip(*frames)
    return {"frames": len(total), "mean_us": fmean(total), "median_us": median(total),
            "p99_us": total[len(total) * 99 // 100], "max_us": total[-1], "think_us": fmean(think),
            "game_frame_us": fmean(game), "entities": fmean(in_use), "peak_entities": max(in_use),
            "peak_slots": max(slots), "live_missiles": fmean(missiles), "traces": fmean(traces),
            "links": fmean(links), "syscalls": fmean(syscalls)}


def start_figures(outcome: Outcome) -> Record:
    """Loading is timed between repeats, so a single run has no figure for it."""
    return {f"{step}_ms": min(record[f"{step}_ns"] for record in records) / 1e6
            for step in ("spawn", "load") if (records := outcome.measured(f"{step}_ns"))}


def script_for(level: Map, args: Namespace) -> Script:
    if args.inputs:
        return load_script(level, args.inputs)
    if args.seconds is None:
        args.seconds = GENERATED_SECONDS
    lines = workload(level, args)
    if args.save_inputs:
        write_records(args.save_inputs, lines)
    return Script(level, lines)


def frame(args: Namespace) -> None:
    level = Map(args.map)
    script = script_for(level, args)
    script.override(args)
    outcome = script.run(recording=False, repeat=args.repeat)
    exit_if_game_stopped(outcome)

    settings = script.resolved()
    first = round(args.warmup * 1000) // settings["frame_ms"]
    runs = [[Frame(*numbers) for numbers in run["frames"][first:]] for run in outcome.measured("frames")]
    figures = {"map": level.name, "clients": len(script.held), "frame_ms": settings["frame_ms"],
               "cmd_ms": settings["cmd_ms"], **frame_figures(runs), **start_figures(outcome)}
    figures = {name: round(value, 2) if isinstance(value, float) else value for name, value in figures.items()}
    print(compact(figures) if args.json else "\n".join(f"{name:<15}{value}" for name, value in figures.items()))
