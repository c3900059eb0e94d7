# Lantern as a player on Windows gets it: packaged here, and unzipped where the path has spaces and accents.
.ci/install unzip
build
use_wine
listen
"$bin/footlight" package --package lantern --target $target --output "$out/dist"
unzip -q "$out"/dist/*.zip -d "$out/Mes jeux préférés"
lantern=(wine "$(echo "$out"/Mes*/*/lantern.exe)")
data=(--data-dir "Z:$out/Données de Zoë")

# A release with fewer features and no tools in use replays what a development build recorded.
replays_alike lantern "${lantern[@]}"

# Walk, pause and save. Then the session ends, as in a log-off.
"${lantern[@]}" "${data[@]}" --start play --dump-tree >"$out/played.txt" 2>"$out/played.log" &
game=$!
focus Lantern
xdotool keydown Right sleep 1 keyup Right
keys Escape Down Down Return Return
await test -f "$out/Données de Zoë/saves/1.save"
picture saved
wineboot --end-session
wait $game
has "$out/played.txt" "screen Play"
was_heard 3

"${lantern[@]}" "${data[@]}" --start menu --ticks 600 --dump-tree >"$out/continued.txt" &
game=$!
focus Lantern
keys Return
sleep 1
picture continued
wait $game
place() { grep -o ' hero  pos=([^)]*)' "$1"; }
[ "$(place "$out/played.txt")" = "$(place "$out/continued.txt")" ] || fail "the hero is not where the game was saved"

# Told that there is no window manager, Wine draws a title bar, and moves the window in a loop of its own as Windows does.
driver='HKCU\Software\Wine\AppDefaults\dragged.exe\X11 Driver'
for value in Decorated Managed; do wine reg add "$driver" /v $value /d N /f; done
dragged=${lantern[1]%/*}/dragged.exe
cp "${lantern[1]}" "$dragged"
wine "$dragged" "${data[@]}" --start play --set window.width=640 --set window.height=360 &
game=$!
focus Lantern
locate() { eval "$(xdotool search --onlyvisible --name '^Lantern$' getwindowgeometry --shell)"; }
locate
first=$X
xdotool mousemove $((X + 300)) $((Y + 10)) mousedown 1 sleep 0.3 mousemove_relative 40 40 sleep 0.3 mousemove_relative 40 40 sleep 1
locate
[ "$X" -gt "$first" ] || fail "the window was not dragged"
picture dragged
sleep 2
picture held
xdotool mouseup 1
[ "$(compare -metric AE "$out/dragged.png" "$out/held.png" null: 2>&1)" != 0 ] || fail "the game stood still while its window was dragged"
wineboot --end-session
wait $game
