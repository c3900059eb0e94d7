# The games' replays, and the CPU renderer's tests, with NEON.
.ci/install qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
build
target=aarch64-unknown-linux-gnu
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
RUSTC=$(.ci/toolchain $target)/rustc

# ALSA and udev for ARM64, fetched without changing what this machine's apt knows.
libraries=$kept/arm64/usr/lib/aarch64-linux-gnu
if [ ! -d "$libraries" ]; then
  mkdir -p "$out/apt/lists/partial" && touch "$out/apt/status"
  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o Dir::State::Lists="$out/apt/lists" -o Dir::Cache="$out/apt" -o Dir::State::status="$out/apt/status")
  (cd "$out/apt" && "${apt[@]}" update && "${apt[@]}" download libasound2 libudev1)
  for package in "$out"/apt/*.deb; do dpkg --extract "$package" "$kept/arm64"; done
fi
qemu=(qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries")
export RUSTC CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="${qemu[*]}" CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUSTFLAGS="-L $libraries"

packages=(--locked --target $target --package hop --package marble --package lantern --package footlight-cpu)
cargo test "${packages[@]}" --lib
cargo build "${packages[@]}"
for game in hop marble lantern; do
  # All of Lantern would take an hour.
  TICKS=$([ $game != lantern ] || echo 3000) replays_alike $game "${qemu[@]}" "$root/target/$target/debug/$game" 2>&1 | tee "$out/log"
  has "$out/log" NEON
done
