//! Footlight's readers of glTF and OBJ models.
