//! ready_made.
