//! The examples about sound.

examples! {}
