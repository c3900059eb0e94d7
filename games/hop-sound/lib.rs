//! The music and effects of `hop` are the files beside this one.
