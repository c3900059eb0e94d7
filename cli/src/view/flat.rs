//! Shows an image, a sheet, a map or a font.

use crate::kind::Kind;
use crate::subject::Subject;
use footlight::Pixels;
use footlight::prelude::*;

const GROUND: Layers = Layers::only(1);
const CAPTION: Layers = Layers::only(2);
const ZOOMS: (f32, f32) = (1.0 / 64.0, 64.0);

#[derive(Clone, Debug)]
pub(super) struct Viewer {
    subject: Subject,
    name: String,
    shown: Shown,
}

#[derive(Clone, Debug, Default)]
struct Shown {
    version: u32,
    node: NodeId,
    size: Vec2,
    camera: NodeId,
    caption: NodeId,
    /// The clips that Tab goes through. The first is all the frames.
    clips: Vec<String>,
    clip: usize,
    /// The frame at which it is paused.
    still: Option<u32>,
    frames: u32,
    /// Whether the view is the viewer's choice, and not yet the user's.
    fitted: bool,
    pointer: Vec2,
}

impl Screen for Viewer {
    fn assets(&self, group: &mut Group) {
        self.subject.add_to(group);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.title = self.name.clone();
        let checks = Pixels::from_fn(24, 24, |x, y| {
            Color::hex(if (x < 12) == (y < 12) { 0x303038 } else { 0x3a3a44 })
        });
        let checks =
            TiledSprite::new(Handle::new("checks", Image::new(checks))).endless_x().endless_y();
        cx.scene.spawn(Node::new("ground"), (checks, GROUND, Camera::new().layers(GROUND)));
        self.shown.camera =
            cx.scene.spawn(Node::new("camera"), Camera::new().layers(Layers::only(0)));
        let over = cx.scene.spawn(Node::new("over"), (CAPTION, Camera::new().layers(CAPTION)));
        let caption = Text::new("").size(14.0).anchor(0.0, 1.0).outline(2.0, Color::BLACK);
        self.shown.caption = cx.scene.spawn(Node::new("caption").child_of(over), caption);
        self.shown.fitted = true;
        self.update(cx)
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(Key::Escape) {
            cx.app.quit(0);
        }
        let version = self.subject.version(cx);
        if self.choose_frames(cx) | (std::mem::replace(&mut self.shown.version, version) != version)
        {
            self.respawn(cx)?;
        }
        let zoom = self.steer(cx);
        self.write_caption(cx, zoom);
        Ok(())
    }
}

impl Viewer {
    pub fn new(subject: Subject, name: String) -> Self {
        Self { subject, name, shown: Shown::default() }
    }

    fn frame(&self, cx: &Context<'_>) -> u32 {
        cx.scene
            .get::<Animation>(self.shown.node)
            .map_or(self.shown.still.unwrap_or(0), Animation::frame)
    }

    /// Returns whether a key has changed what is shown.
    fn choose_frames(&mut self, cx: &Context<'_>) -> bool {
        let (frame, shown) = (self.frame(cx), &mut self.shown);
        let before = (shown.clip, shown.still);
        for (key, step) in [(Key::Period, 1), (Key::Comma, shown.frames.saturating_sub(1))] {
            if cx.input.pressed(key) && shown.frames > 1 {
                shown.still = Some((frame + step) % shown.frames);
            }
        }
        if cx.input.pressed(Key::Space) && shown.frames > 1 {
            shown.still = shown.still.xor(Some(frame));
        } else if cx.input.pressed(Key::Tab) && shown.frames > 1 {
            (shown.clip, shown.still) = ((shown.clip + 1) % shown.clips.len(), None);
        }
        before != (shown.clip, shown.still)
    }

    fn respawn(&mut self, cx: &mut Context<'_>) -> Result {
        let shown = &mut self.shown;
        let is_sheet = matches!(self.subject.kind, Kind::Animated | Kind::Aseprite | Kind::Sheet);
        let handle = is_sheet.then(|| cx.assets.load::<Sheet>(&self.subject.path));
        if let Some(sheet) = handle.as_ref().map(Handle::get).transpose()? {
            shown.clips = [String::new()]
                .into_iter()
                .chain(
                    sheet
                        .clips()
                        .iter()
                        .map(|clip| clip.name.clone())
                        .filter(|name| !name.is_empty()),
                )
                .collect();
            (shown.frames, shown.clip) = (sheet.frame_count(), shown.clip % shown.clips.len());
            shown.still = shown.still.filter(|&frame| frame < shown.frames);
        }
        cx.scene.despawn(shown.node);
        (shown.node, shown.size) = self.subject.spawn(cx, shown.still.unwrap_or(0))?;
        if let Some(handle) = handle.filter(|_| shown.still.is_none()) {
            let mut animation = Animation::new(handle, &shown.clips[shown.clip]);
            animation.sprite = animation.sprite.anchor(0.0, 0.0);
            cx.scene.remove::<Sprite>(shown.node);
            cx.scene.insert(shown.node, animation);
        }
        Ok(())
    }

    /// Moves the camera, and returns its zoom.
    fn steer(&mut self, cx: &mut Context<'_>) -> f32 {
        let (shown, input, window) = (&mut self.shown, cx.input, cx.window.metrics());
        let Some((place, camera)) =
            cx.scene.query_one::<(&mut Transform, &mut Camera)>(shown.camera)
        else {
            return 1.0;
        };
        let (room, pointer) =
            (window.size.as_vec2() / window.scale, input.pointer() / window.scale);
        let moved = pointer - std::mem::replace(&mut shown.pointer, pointer);
        let dragging = [MouseButton::Left, MouseButton::Middle]
            .iter()
            .any(|&button| input.held(button) && !input.pressed(button));
        let pan = input.arrows() * 700.0 * cx.time.dt - if dragging { moved } else { Vec2::ZERO };
        let keyed = f32::from(input.pressed(Key::Equal)) - f32::from(input.pressed(Key::Minus));
        let (steps, pivot) = if keyed != 0.0 {
            (keyed, Vec2::ZERO)
        } else {
            (input.wheel().y / 2.0, pointer - room / 2.0)
        };

        shown.fitted =
            input.pressed(Key::Digit0) || shown.fitted && pan == Vec2::ZERO && steps == 0.0;
        if shown.fitted {
            let fit = (room * 0.9 / shown.size.max(Vec2::ONE)).min_element();
            (place.position, camera.zoom) =
                (shown.size / 2.0, if fit > 1.0 { fit.floor().min(16.0) } else { fit });
        } else if steps != 0.0 {
            let zoom = (camera.zoom * steps.exp2()).clamp(ZOOMS.0, ZOOMS.1);
            place.position += pivot / camera.zoom - pivot / zoom;
            camera.zoom = zoom;
            cx.scene.reset_interpolation(shown.camera);
            return zoom;
        }
        place.position += pan / camera.zoom;
        camera.zoom
    }

    fn write_caption(&self, cx: &mut Context<'_>, zoom: f32) {
        let (Shown { size, clips, clip, frames, caption, .. }, window) =
            (&self.shown, cx.window.metrics());
        let mut facts = format!("{}   {}×{}   {:.0}%", self.name, size.x, size.y, zoom * 100.0);
        let mut keys = "Drag or arrows: pan   Wheel or + −: zoom   0: fit".to_owned();
        if *frames > 1 {
            facts += &format!("   frame {} of {}   {}", self.frame(cx), frames, clips[*clip]);
            keys += "   Tab: next clip   Space: pause   , .: step";
        }
        let corner = window.size.as_vec2() / window.scale * vec2(-0.5, 0.5) + vec2(12.0, -8.0);
        cx.scene.teleport(*caption, corner);
        if let Some(text) = cx.scene.get_mut::<Text>(*caption) {
            text.set(format!("{facts}\n{keys}"));
        }
    }
}
