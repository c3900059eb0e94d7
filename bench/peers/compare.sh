#!/usr/bin/env bash
# Builds the benchmark and the other engines into FOLDER, and runs them side by side.
# usage: compare.sh FOLDER [RUNS]
set -euo pipefail
folder=$(realpath "${1:?name a folder for the builds}")
runs=${2:-9}
cd "$(dirname "$0")"

for peer in bevy macroquad hecs; do
  (cd $peer && cargo build --quiet --release --locked --all-features --target-dir "$folder/$peer")
done
(cd .. && cargo build --quiet --release --locked)
ours=${CARGO_TARGET_DIR:-../../target}/release/footlight-bench
bevy=$folder/bevy/release/peer-bevy
macroquad=$folder/macroquad/release/peer-macroquad

run() {
  echo "# Footlight's renderer, where there is a window: $1"
  FOOTLIGHT_RENDERER=$1 xvfb-run --auto-servernum --server-args='-screen 0 1280x720x24' \
    ./run.py --runs "$runs" --only "$2" "$ours" "${@:3}"
}
run cpu horde,horde-mesh,meshes,models "$bevy"
run cpu submit,submit-flat,submit-z,submit-ysort,tree,tree-3d,tree-still,iterate,iterate-query,iterate-parallel,churn \
  "$bevy" "$macroquad" "$folder"/hecs/release/peer-{hecs,vec}
run cpu startup,sprites,sprites-additive "$macroquad"
run gpu startup,sprites "$bevy"
