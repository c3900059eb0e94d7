// A field that nobody sees, which has the focus while the game takes text. That brings up a phone's keyboard and
// the input method. To the game, the canvas still has the focus and the keys.
const typing = (container, canvas, add) => {
  const style = "position:absolute;width:1px;margin:0;padding:0;border:0;opacity:0;font-size:16px;pointer-events:none";
  const field = add(container, "input", style, { tabIndex: -1, autocomplete: "off", spellcheck: false });
  for (const name of ["autocapitalize", "autocorrect"]) field.setAttribute(name, "off");
  // A phone reports Backspace only if there is something to delete.
  const FILLER = "\u200b";
  let typed, isOn = false, isComposing = false;
  const reset = () => { field.value = FILLER; field.setSelectionRange(1, 1); };
  const focus = () => { field.focus({ preventScroll: true }); if (!isComposing) reset(); };
  const press = (key) => ["keydown", "keyup"].forEach((type) => canvas.dispatchEvent(new KeyboardEvent(type, { key, code: key })));

  for (const type of ["focus", "blur"]) {
    addEventListener(type, (event) => {
      const own = [canvas, field];
      if (own.includes(event.target) && own.includes(event.relatedTarget)) event.stopImmediatePropagation();
      else if (event.target === field) canvas.dispatchEvent(new FocusEvent(type));
    }, true);
  }
  for (const type of ["keydown", "keyup"]) {
    field.addEventListener(type, (event) => {
      // A keyboard on the screen names no key, and an input method keeps those that it uses.
      const isTaken = event.isComposing || event.keyCode === 229 || event.key === "Dead";
      if (!event.code || isTaken && type === "keydown") return;
      if (!canvas.dispatchEvent(new KeyboardEvent(type, event))) event.preventDefault();
    });
  }
  field.addEventListener("compositionstart", () => isComposing = true);
  field.addEventListener("compositionupdate", ({ data }) => typed(data.replaceAll(FILLER, ""), true));
  field.addEventListener("compositionend", ({ data }) => {
    const text = data.replaceAll(FILLER, "");
    isComposing = false;
    typed("", true);
    if (text) typed(text, false);
    reset();
  });
  field.addEventListener("beforeinput", (event) => {
    if (isComposing) return;
    event.preventDefault();
    if (event.inputType === "insertText" && event.data) typed(event.data, false);
    if (event.inputType === "deleteContentBackward") press("Backspace");
    if (event.inputType === "insertLineBreak") press("Enter");
  });
  field.addEventListener("input", () => isComposing || reset());
  // A phone shows its keyboard only if the focus comes within a tap.
  canvas.addEventListener("pointerup", () => isOn && focus());

  return {
    onTyped: (call) => typed = call,
    // The caret's left, top and height in real pixels, or nothing if no text is wanted.
    follow(caret, isSecret) {
      const [left, top, height] = Array.from(caret, (length) => `${length / devicePixelRatio}px`);
      const wasOn = isOn, type = isSecret ? "password" : "text";
      isOn = caret.length > 0;
      if (isOn) Object.assign(field.style, { left, top, height });
      if (field.type !== type) field.type = type;
      if (isOn && !wasOn && document.activeElement === canvas) focus();
      if (!isOn && document.activeElement === field) canvas.focus({ preventScroll: true });
    },
  };
};
