# `footlight run`, with a game that is built for Windows and runs under Wine.
.ci/install openbox
build
test=$(cargo test --workspace --locked --no-run --test ship 2>&1 | grep -o 'target/debug/deps/ship-[0-9a-f]*')
use_wine
FOOTLIGHT_RUN_TARGET=$target "$test" --ignored --nocapture each_kind_of_edit
