# A name is typed in Pinyin. The candidates lie under it, and the system's fonts draw it.
.ci/install fcitx5 fcitx5-pinyin fonts-noto-cjk
build
export XDG_CONFIG_HOME=$out/config XDG_DATA_HOME=$out/share XMODIFIERS=@im=fcitx
mkdir -p "$out/config/fcitx5/conf"
echo UseOnTheSpot=True >"$out/config/fcitx5/conf/xim.conf"
cat >"$out/config/fcitx5/profile" <<'PROFILE'
[Groups/0]
Name=Default
Default Layout=us
DefaultIM=pinyin
[Groups/0/Items/0]
Name=keyboard-us
[Groups/0/Items/1]
Name=pinyin
[GroupOrder]
0=Default
PROFILE
fcitx5 --disable=cloudpinyin,wayland,waylandim 2>"$out/fcitx.log" &
sleep 5
"$bin/lantern" --start name --data-dir "$out/data" --renderer cpu --dump-tree >"$out/tree" 2>"$out/log" &
game=$!
focus Lantern
fcitx5-remote -o
sleep 3
xdotool type --delay 200 nihao
sleep 1
picture composing
eval "$(xdotool search --onlyvisible --name 'Fcitx5 Input Window' getwindowgeometry --shell)"
keys space
picture typed
kill $game && wait $game
has "$out/tree" 'text: "你好"'
has "$out/log" "the system's fonts draw those"
# The field's text ends at 370.
[ "$Y" -ge 370 ] || fail "the candidates, at $Y, cover the text"
