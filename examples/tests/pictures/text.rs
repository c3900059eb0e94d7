//! The examples about text.

examples! {}
