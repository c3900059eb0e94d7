//! Footlight's tile maps and repeated images, and the Tiled and LDtk maps that they are usually spawned from.

mod art;
mod layers;
mod map;
mod object;
mod objects;
mod picture;
mod sheets;
mod spawner;
mod tile_drawing;
mod tile_map;
mod written;

pub use footlight_formats::tiled::{
    FromProperty, Level, ObjectId, Properties, Property, Shape as ObjectShape, Tile,
};
pub use map::{LevelKey, Map};
pub use object::MapObject;
pub use spawner::MapSpawner;
pub use tile_map::{TileMap, TileOutline};

fn update_maps(cx: &mut footlight_core::Context<'_>) {
    let unfinished = layers::refresh(cx.scene);
    if !unfinished.is_empty() {
        cx.screens.rehearse(footlight_describe::Internal, unfinished);
    }
    // The picture after a tick shows the moment at which that tick ends.
    picture::animate(cx.scene, milliseconds(cx.time.screen_tick + 1, cx.time));
}

fn milliseconds(ticks: u64, time: &footlight_core::Time) -> u64 {
    ticks * 1000 / u64::from(time.rate())
}
