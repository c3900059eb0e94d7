# Real keys and a real click, through a compositor that shows in the X display.
.ci/install sway grim libvulkan1 mesa-vulkan-drivers
build
XDG_RUNTIME_DIR=$(mktemp -d)
export XDG_RUNTIME_DIR
printf 'output X11-1 resolution 1280x720\ndefault_border none\nxwayland disable\n' >"$XDG_RUNTIME_DIR/sway.conf"
as_other=()
if [ "$(id -u)" = 0 ]; then
  # It refuses to run as root.
  cp "$XAUTHORITY" "$XDG_RUNTIME_DIR/auth" && chown -R nobody "$XDG_RUNTIME_DIR"
  as_other=(setpriv --reuid=nobody --regid=nogroup --clear-groups env XAUTHORITY="$XDG_RUNTIME_DIR/auth")
fi
WLR_BACKENDS=x11 WLR_RENDERER=pixman "${as_other[@]}" sway --config "$XDG_RUNTIME_DIR/sway.conf" 2>"$out/sway.log" &
await test -S "$XDG_RUNTIME_DIR/wayland-1"
export WAYLAND_DISPLAY=wayland-1
for renderer in cpu gpu; do
  env -u DISPLAY "$bin/lantern" --start name --data-dir "$out/$renderer" --renderer $renderer --ticks 900 &
  game=$!
  sleep 4
  xdotool mousemove 640 100 sleep 0.5 type --delay 100 Ada
  grim "$out/$renderer.png"
  xdotool mousemove 490 432 sleep 0.3 click 1
  wait $game
  has "$out/$renderer/records.ini" Ada
done
