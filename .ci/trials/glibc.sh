# A package that zig has linked needs no glibc newer than 2.28, says so, and plays.
.ci/install python3-venv binutils
build
[ -d "$kept/zig" ] || { python3 -m venv "$kept/zig" && "$kept/zig/bin/pip" install --quiet ziglang cargo-zigbuild; }
PATH=$kept/zig/bin:$PATH "$bin/footlight" package --package lantern --profile dev --output "$out/dist" 2>&1 | tee "$out/said"
lantern=$(echo "$out"/dist/*/lantern)
needed=$(objdump --dynamic-syms "$lantern" | grep -o 'GLIBC_2\.[0-9]*' | cut -d. -f2 | sort -n | tail -n 1)
[ "$needed" -le 28 ] || fail "it needs glibc 2.$needed"
has "$out/said" "It needs glibc 2.$needed or later."
replays_alike lantern "$lantern"
