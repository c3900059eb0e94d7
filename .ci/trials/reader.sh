# Lantern's menu and options, read and worked over AT-SPI alone.
.ci/install at-spi2-core python3-pyatspi
build
XDG_RUNTIME_DIR=$(mktemp -d)
export XDG_RUNTIME_DIR
/usr/libexec/at-spi-bus-launcher --launch-immediately --a11y=1 --screen-reader=1 &
sleep 1
"$bin/lantern" --start name --data-dir "$out/data" --renderer cpu &
game=$!
focus Lantern
/usr/bin/python3 .ci/trials/reader.py | tee "$out/read"
wait $game
has "$out/data/records.ini" Ada
has "$out/data/settings.ini" "= 0.25"
