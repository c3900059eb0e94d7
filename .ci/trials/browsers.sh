# The tool's tests of the sample games, in each browser.
.ci/install chromium chromium-driver firefox-esr webkit2gtk-driver
if ! command -v geckodriver >/dev/null; then
  [ -d "$kept/gecko" ] || micromamba create --yes --quiet --prefix "$kept/gecko" --channel conda-forge --override-channels --no-deps geckodriver
  PATH=$PATH:$kept/gecko/bin
fi
build
# WebKitGTK 2.50 can spoil WebAssembly that it compiles on another thread. docs/web.md has the figures.
export JSC_useConcurrentJIT=0
FOOTLIGHT_WEB_RUST=$(.ci/toolchain wasm32-unknown-unknown) FOOTLIGHT_BROWSERS=${FOOTLIGHT_BROWSERS:-chromium,firefox,webkit} \
  cargo test --workspace --locked --test ship -- --ignored --test-threads 1 as_it_does_natively
