#!/usr/bin/env python3
"""Builds the README's game and the Bevy peer from cold, and prints what that cost.

usage: builds.py FOLDER [--only cold|edits|sizes]

FOLDER takes the builds, about 6 GB. The cold builds run side by side with one job each, so that a slow
spell of the machine falls on both. `edits` and `sizes` build whatever `cold` has not left there.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PEERS = Path(__file__).resolve().parent

parser = argparse.ArgumentParser()
parser.add_argument("folder", type=lambda name: Path(name).resolve())
parser.add_argument("--only", choices=["cold", "edits", "sizes"])
args = parser.parse_args()


def build(package, target, *flags):
    """Returns the seconds of CPU time and of wall time."""
    command = ["cargo", "build", "--quiet", "--target-dir", args.folder / target, *flags]
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, cwd=PEERS / package).pid, 0)
    if status != 0:
        raise SystemExit(f"{package} did not build")
    return usage.ru_utime + usage.ru_stime, time.perf_counter() - start


def cold(package, target, *flags):
    shutil.rmtree(args.folder / target, ignore_errors=True)
    seconds, _ = build(package, target, "--release", "--jobs", "1", *flags)
    print(f"cold release build, {target}: {seconds:.0f} s of CPU time", flush=True)


def edit(package, target, *flags):
    source = PEERS / package / "src/main.rs"
    original, times = source.read_text(), []
    build(package, target, *flags)
    try:
        for line in range(5):
            change = f"{{ std::hint::black_box({line});"
            before, main, after = original.partition("fn main()")
            source.write_text(before + main + after.replace("{", change, 1))
            times.append(build(package, target, *flags)[1])
    finally:
        source.write_text(original)
    print(f"one-line edit, {target} {' '.join(flags)}: {statistics.median(times):.1f} s", flush=True)


def size(package, target, profile, program):
    build(package, target, "--profile", profile)
    stripped = args.folder / "stripped"
    subprocess.run(["strip", "-o", stripped, args.folder / target / profile / program], check=True)
    print(f"stripped, {target} {profile}: {stripped.stat().st_size / 1e6:.1f} MB", flush=True)


# The game takes the versions that the workspace is tested with.
shutil.copy(PEERS / "../../Cargo.lock", PEERS / "game")
if args.only in (None, "cold"):
    with ThreadPoolExecutor() as threads:
        bevy = threads.submit(cold, "bevy", "bevy", "--locked")
        cold("game", "game")
        cold("game", "game-without-gpu", "--no-default-features")
        # This keeps the other core busy until Bevy is done.
        build("game", "game", "--jobs", "1")
        bevy.result()
if args.only in (None, "edits"):
    edit("game", "game")
    edit("game", "game", "--release")
    edit("bevy", "bevy", "--release")
if args.only in (None, "sizes"):
    size("game", "game", "release", "drift")
    size("game", "game", "dist", "drift")
    size("bevy", "bevy", "release", "peer-bevy")
