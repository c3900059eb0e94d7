//! The examples about physics.

examples! {}
