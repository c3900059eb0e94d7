//! Footlight's sprites, text, tile maps and cameras, and the view that draws them.
