# What the parts of .ci/systems share. Each starts in the checkout, and keeps its files in $out.
export PKG_CONFIG_LIBDIR=/nonexistent CARGO_PROFILE_DEV_DEBUG=false LC_ALL=C.UTF-8
root=$PWD bin=$PWD/target/debug kept=$PWD/target/systems
out=$kept/$1
rm -rf "$out" && mkdir -p "$out"
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Runs a command until it succeeds, for up to a minute.
await() {
  for _ in {1..300}; do
    "$@" >/dev/null 2>&1 && return
    sleep 0.2
  done
  fail "gave up waiting for: $*"
}

has() { grep -qF -- "$2" "$1" || fail "$1 lacks \"$2\""; }

# The games and the tool, as the README's test command builds them.
build() { cargo test --quiet --workspace --locked --no-run; }

focus() {
  await xdotool search --onlyvisible --name "^$1\$" windowfocus
  sleep 1
}

keys() {
  for key in "$@"; do xdotool keydown "$key" sleep 0.1 keyup "$key" sleep 0.6; done
}

picture() { import -window root "$out/$1.png"; }

# Records GAME on this machine, and then has the rest of the command replay it: hash for hash, to the same tree and picture.
# TICKS cuts it short.
replays_alike() {
  local game=$1 script=$root/.ci/trials/$1.txt
  [ -f "$script" ] || script=$root/games/$game/walkthrough.txt
  shift
  (
    cd "$out"
    "$bin/$game" --headless --log warn --script "$script" ${TICKS:+--ticks $TICKS} --record "$game.replay" --dump-tree --screenshot "$game-here.png" >"$game-here.txt"
    "$@" --headless --replay "$game.replay" --dump-tree --screenshot "$game-there.png" >"$game-there.txt"
    cmp "$game-here.txt" "$game-there.txt"
    cmp "$game-here.png" "$game-there.png"
  )
  echo "$game replays alike" >&2
}

# Starts a sound server with no hardware, and records what it plays in heard.raw.
listen() {
  .ci/install pulseaudio pulseaudio-utils libasound2-plugins
  XDG_RUNTIME_DIR=$(mktemp -d)
  export XDG_RUNTIME_DIR PULSE_SERVER=unix:$XDG_RUNTIME_DIR/sound
  HOME=$out pulseaudio -n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --log-target=file:"$out/server.log" \
    -L "module-native-protocol-unix auth-anonymous=1 socket=$XDG_RUNTIME_DIR/sound" \
    -L "module-null-sink sink_name=out rate=48000 norewinds=1" &
  await pactl info
  parec --device=out.monitor --latency-msec=100 --format=s16le --rate=48000 --channels=2 >"$out/heard.raw" &
}

# Fails unless heard.raw has at least this many seconds of sound.
was_heard() {
  python3 - "$out/heard.raw" "$1" <<'PYTHON' || fail "too little was heard"
import array, sys
sound = open(sys.argv[1], "rb").read()
samples = array.array("h", sound[: len(sound) // 2 * 2])
seconds = sum(max(samples[at : at + 9600]) > 50 for at in range(0, len(samples), 9600)) / 10
print(f"{seconds} seconds of sound were heard", file=sys.stderr)
sys.exit(seconds < float(sys.argv[2]))
PYTHON
}

# Makes cargo build for Windows, and run under Wine.
use_wine() {
  .ci/install wine wine64 gcc-mingw-w64-x86-64-win32
  target=x86_64-pc-windows-gnu
  RUSTC=$(.ci/toolchain $target)/rustc
  export RUSTC CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
  # Wine's Direct3D 12 offers a GPU that cannot compile a shader.
  export WINEPREFIX=$kept/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe=d" WGPU_BACKEND=vulkan
  local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  [ -d "$WINEPREFIX" ] || wineboot --init
  [ -f "$library" ] || x86_64-w64-mingw32-gcc -shared -O2 .ci/trials/random.c -o "$library" -ladvapi32
}
