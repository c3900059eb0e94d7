//! Footlight's console and inspector.
