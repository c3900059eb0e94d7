# A game that is stopped for 60 ms ten times keeps its one stream, and grows its buffer.
build
listen
stdbuf --output=L pactl subscribe >"$out/events" &
"$bin/hop" --start play --data-dir "$out/data" --renderer cpu --ticks 1200 2>"$out/log" &
game=$!
await grep "'new' on sink-input" "$out/events"
sleep 2
for _ in {1..10}; do
  kill -STOP $game && sleep 0.06 && kill -CONT $game && sleep 0.5
done
wait $game
streams=$(grep -c "'new' on sink-input" "$out/events")
[ "$streams" = 1 ] || fail "there were $streams streams"
has "$out/log" "mixed 1024 frames at a time"
was_heard 9
