//! The keys of a keyboard.

super::named! {
    /// A key, by its place on the keyboard and under its W3C `code` name. `KeyW` is the key above
    /// `KeyS` on every layout; for what was typed, use [`Input::text`](crate::Input::text).
    #[expect(missing_docs, reason = "the W3C's names say it all")]
    Key, "key":
    KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM
    KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    ArrowLeft ArrowRight ArrowUp ArrowDown
    Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight MetaLeft MetaRight
    CapsLock NumLock ScrollLock PrintScreen Pause ContextMenu
    Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash
    IntlBackslash IntlRo IntlYen Convert NonConvert KanaMode Lang1 Lang2
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadComma NumpadEnter
    NumpadEqual
    MediaPlayPause MediaStop MediaTrackNext MediaTrackPrevious
    AudioVolumeUp AudioVolumeDown AudioVolumeMute BrowserBack BrowserForward
}
