//! The examples about sprites.

examples! {}
