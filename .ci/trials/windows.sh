# The README's test command under Wine, and the games' replays.
build
use_wine
cargo test --workspace --locked --no-fail-fast --target $target
for game in hop marble lantern; do
  replays_alike $game wine "$root/target/$target/debug/$game.exe"
done
