//! LDtk projects.
