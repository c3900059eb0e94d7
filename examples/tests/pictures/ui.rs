//! The examples about the UI.

examples! {}
