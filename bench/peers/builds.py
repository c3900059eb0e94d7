#!/usr/bin/env python3
"""Builds games from cold, and prints the CPU time, the stripped size and the time of a one-line edit.

usage: builds.py FOLDER [--edits] [BUILD...]

FOLDER takes the builds, about 6 GB. They run two at a time with one job each, so that a slow spell of
the machine falls on Bevy's and on ours.

  bevy         the Bevy peer, with Cargo's plain release profile
  starter      the game of `footlight new`, with that profile
  minimal      the README's game with no features, with that profile
  recommended  the game of `footlight new`, with its own profiles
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
ROOT = PEERS.parent.parent
PROGRAMS = {"bevy": "peer-bevy", "starter": "starter", "minimal": "drift", "recommended": "recommended"}

parser = argparse.ArgumentParser()
parser.add_argument("folder", type=lambda name: Path(name).resolve())
parser.add_argument("--edits", action="store_true")
parser.add_argument("builds", nargs="*", default=list(PROGRAMS))
args = parser.parse_intermixed_args()


def prepare(name):
    """Returns the package's folder."""
    if name == "bevy":
        return PEERS / "bevy"
    package = PEERS / "game"
    if name != "minimal":
        package = args.folder / "games" / name
        shutil.rmtree(package, ignore_errors=True)
        new = ["new", package, "--path", ROOT / "crates/footlight"]
        tool = ["cargo", "run", "--quiet", "--package", "footlight-cli", "--no-default-features", "--"]
        subprocess.run([*tool, *new], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    if name == "starter":
        manifest = package / "Cargo.toml"
        manifest.write_text(manifest.read_text().partition("[profile.")[0] + "[workspace]\n")
    # The game takes the versions that the workspace is tested with.
    shutil.copy(ROOT / "Cargo.lock", package)
    return package


def build(name, package, *flags):
    """Returns the seconds of CPU time and of wall time."""
    command = ["cargo", "build", "--quiet", "--target-dir", args.folder / name, *flags]
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, cwd=package).pid, 0)
    if status != 0:
        raise SystemExit(f"{name} did not build")
    return usage.ru_utime + usage.ru_stime, time.perf_counter() - start


def cold(name, package):
    target = args.folder / name
    shutil.rmtree(target, ignore_errors=True)
    seconds, _ = build(name, package, "--release", "--jobs", "1", "--timings")
    subprocess.run(["strip", "-o", target / "stripped", target / "release" / PROGRAMS[name]], check=True)
    size = (target / "stripped").stat().st_size / 1e6
    print(f"{name}: {seconds:.0f} s of CPU time from cold, {size:.1f} MB stripped", flush=True)


def edit(name, package, *flags):
    source = package / "src/main.rs"
    original, times = source.read_text(), []
    build(name, package, *flags)
    try:
        for line in range(5):
            change = f"{{ std::hint::black_box({line});"
            before, main, after = original.partition("fn main()")
            source.write_text(before + main + after.replace("{", change, 1))
            times.append(build(name, package, *flags)[1])
    finally:
        source.write_text(original)
    print(f"{name}: {statistics.median(times):.1f} s for a one-line edit {' '.join(flags)}", flush=True)


packages = {name: prepare(name) for name in args.builds}
with ThreadPoolExecutor(2) as threads:
    list(threads.map(cold, packages, packages.values()))
for name, package in packages.items() if args.edits else []:
    edit(name, package, "--release")
    if name == "recommended":
        edit(name, package)
