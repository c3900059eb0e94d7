//! The examples about maps.

examples! {}
