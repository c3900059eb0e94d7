//! The sizes past which a model is refused. `docs/models.md` lists them for users.

/// Items in any one list of a glTF file; groups or materials in an OBJ file.
pub const ITEMS: usize = 1 << 18;
/// Levels of nodes within nodes.
pub const DEPTH: usize = 1024;
/// Bytes in a name.
pub const NAME_BYTES: usize = 1024;
/// Bytes that a glTF file's meshes and animations can always unpack to.
pub const UNPACKED_BYTES: u64 = 256 << 20;
/// How many more they can unpack to for each byte of its buffers.
pub const UNPACKED_RATIO: u64 = 16;
/// How many times each of those bytes counts in a file that Draco or meshopt has compressed.
pub const COMPRESSED_WEIGHT: u64 = 4;
/// Mesh parts on all the nodes together.
pub const PLACED_PARTS: u64 = 1 << 18;
/// Vertices and indices on all the nodes together.
pub const PLACED_CORNERS: u64 = 1 << 30;
/// Joints and morph weights on all the nodes together, and numbers that all the clips set.
pub const POSED_VALUES: u64 = 1 << 22;
/// Pictures that a model's materials use.
pub const PICTURES: usize = 4096;
/// Pixels in the pictures that are inside a model's file, or are worked out from others.
pub const PIXELS: u64 = 1 << 29;
/// Corners of one face in an OBJ file.
pub const FACE_CORNERS: usize = 1 << 14;
