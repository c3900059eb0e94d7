# A virtual gamepad starts Hop from its title, runs, jumps, and is unplugged.
.ci/install umockdev libumockdev-dev gir1.2-umockdev-1.0 python3-gi
build
# With no sound server ALSA would look for cards, which is more than umockdev can follow.
listen
umockdev-wrapper /usr/bin/python3 .ci/trials/pad.py \
  "$bin/hop" --data-dir "$out/data" --renderer cpu --ticks 1100 --record "$out/pad.replay" --dump-tree >"$out/tree"
"$bin/footlight" convert "$out/pad.replay" -o "$out/pad.txt"
for line in "pad 0 connect" "pad 0 down South" "pad 0 axis LeftX 1" "pad 0 disconnect"; do has "$out/pad.txt" "$line"; done
has "$out/tree" "screen Play"
"$bin/hop" --headless --log warn --start play --ticks 1 --dump-tree >"$out/start"
x() { grep -m 1 -oP 'pos=\(\K[0-9]+(?=.*Character)' "$1"; }
[ "$(x "$out/tree")" -gt $(($(x "$out/start") + 40)) ] || fail "the rabbit has not run"
