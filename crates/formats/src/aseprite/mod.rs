//! Aseprite files.
