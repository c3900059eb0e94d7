// Downloads a Footlight game, starts it in the element `#footlight`, and shows how it ends.
// The game calls the methods of `globalThis.footlight`.
(async () => {
  "use strict";
  const files = {/* files */};
  /* parts */
  const base = document.currentScript.src;
  const query = new URLSearchParams(location.search);
  const container = document.getElementById("footlight") ?? document.body;
  if (getComputedStyle(container).position === "static") container.style.position = "relative";

  // Nothing is ever parsed as HTML, so a message is only text, whatever is in it.
  const add = (parent, tag, style, properties) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.style.cssText = style;
    return parent.appendChild(element);
  };
  const fill = "position:absolute;left:0;top:0;width:100%;height:100%;box-sizing:border-box;";
  const canvas = add(container, "canvas", fill + "outline:none;touch-action:none");
  canvas.dataset.rawHandle = 1;
  // With the canvas alone in fullscreen, the hidden field and a spare canvas would be shut out.
  if (container.requestFullscreen) canvas.requestFullscreen = () => container.requestFullscreen();
  // An iPhone has none of these, and a game that asks for one should do without.
  canvas.requestPointerLock ??= () => {};
  canvas.webkitRequestFullscreen ??= () => {};
  document.exitPointerLock ??= () => {};
  document.webkitExitFullscreen ??= () => {};
  // Safari locks the pointer only from inside a click's own handler. Any browser frees it on Escape.
  let grabs = false;
  for (const type of ["pointerdown", "click"]) {
    canvas.addEventListener(type, () => grabs && !document.pointerLockElement && canvas.requestPointerLock()?.catch(() => {}));
  }
  const field = typing(container, canvas, add);
  const letter = (text, size) => {
    const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const style = { font: `${size}px sans-serif`, fillStyle: "#fff" };
    const [width, height] = [Object.assign(pen, style).measureText(text).width, 2 * size].map(Math.ceil);
    if (!width) return;
    Object.assign(pen.canvas, { width, height });
    Object.assign(pen, style).fillText(text, 0, Math.round(1.5 * size));
    return new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer);
  };
  const panel = add(container, "div", fill + "display:flex;flex-direction:column;align-items:center;" +
    "justify-content:center;gap:1em;padding:2em;background:#101018;color:#eee;font:16px system-ui,sans-serif");
  const show = (state, heading) => {
    container.dataset.state = state;
    panel.style.display = state === "running" ? "none" : "flex";
    panel.replaceChildren();
    add(panel, "div", "font-size:1.25em", { textContent: heading });
  };

  const isOver = () => ["ended", "failed"].includes(container.dataset.state);
  const finish = (state, heading, text) => {
    show(state, heading);
    panel.setAttribute("role", "alert");
    if (text) add(panel, "pre", "max-width:100%;margin:0;overflow:auto;white-space:pre-wrap", { textContent: text });
    add(panel, "button", "padding:.5em 1.5em;font:inherit", { textContent: "Start again", onclick: () => location.reload() });
    if (document.fullscreenElement) document.exitFullscreen();
    document.exitPointerLock();
  };
  // A panic is followed by the browser's own error, which says less.
  const failed = (message, replay) => {
    if (isOver()) return;
    const blob = replay?.length && new Blob([replay.slice()]);
    finish("failed", "The game has stopped", message);
    if (blob) {
      const link = { textContent: "Save a replay for its makers", download: "crash.replay", href: URL.createObjectURL(blob) };
      add(panel, "a", "color:#9cf", link);
    }
  };
  addEventListener("error", ({ error, filename }) => {
    if (error instanceof WebAssembly.RuntimeError || filename.includes(files.script.address)) failed(String(error));
  });
  addEventListener("unhandledrejection", ({ reason }) => {
    if (reason instanceof WebAssembly.RuntimeError) failed(String(reason));
  });

  show("loading", "Loading…");
  const bar = add(panel, "progress", "width:min(20em,80%)", { max: files.program.bytes + files.assets.bytes, value: 0 });
  const download = async (address, expected) => {
    const url = new URL(address, base);
    const name = address.split("?")[0];
    if (url.origin !== new URL(base).origin) throw new Error(`${name}: this is not on the game's own site`);
    const response = await fetch(url).catch((error) => { throw new Error(`${name}: ${error.message}`); });
    if (!response.ok) throw new Error(`${name}: the server answered ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        bar.value += expected ? chunk.length : 0;
        stream.enqueue(chunk);
      },
    });
    const bytes = new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
    if (expected && bytes.length !== expected) {
      throw new Error(`${name}: ${bytes.length} bytes came, and not ${expected}; the game may just have been updated`);
    }
    return bytes;
  };

  try {
    if (location.protocol === "file:") {
      throw new Error("A browser cannot run a game from a file. Put it on a web host, or use `footlight package --web --serve`.");
    }
    if (!globalThis.WebAssembly) {
      throw new Error("This browser is too old for the game, or has WebAssembly turned off.");
    }
    const named = [...query.getAll("script"), ...query.getAll("replay")];
    let [bindings, packed, assets, ...inputs] = await Promise.all([
      import(new URL(files.script.address, base)),
      ...[files.program, files.assets].map((file) => download(file.address, file.bytes)),
      ...named.map((name) => download(name)),
    ]);
    if (files.squeezed) assets = unsqueeze(assets, "assets.bin");
    globalThis.footlight = {
      canvas,
      id: files.id,
      store,
      letter,
      onTyped: field.onTyped,
      follow(grab, caret, isSecret) {
        grabs = grab;
        field.follow(caret, isSecret);
      },
      spareCanvas() {
        const spare = add(container, "canvas", fill + "pointer-events:none");
        canvas.after(spare);
        return spare.dataset.rawHandle = 2;
      },
      isFullscreen: () => Boolean(document.fullscreenElement ?? document.webkitFullscreenElement),
      flags: (name) => query.getAll(name),
      takeAssets: () => ([assets, assets = undefined])[0],
      file: (name) => inputs[named.indexOf(name)],
      running(title) {
        show("running", "");
        if ("namesPage" in container.dataset) document.title = title;
      },
      ended: (output) => finish("ended", "The game has ended", output),
      failed,
    };
    await bindings.default({ module_or_path: unsqueeze(packed, "game.bin") });
  } catch (error) {
    failed(error.message ?? String(error));
  }
})();
