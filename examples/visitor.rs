//! A view that walks the tree with a visitor, to join each node to its parent and list them all.

use footlight::View;
use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Demo;

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.clear_color = Color::hex(0x1b2034);
        let mut body = |node: Node, radius, color, seconds| {
            let spin = Tween::turn_by(std::f32::consts::TAU, seconds).forever();
            cx.scene.spawn(node, (Shape::circle(radius).fill(Color::hex(color)), spin))
        };
        let sun = body(Node::new("sun").at(400.0, 180.0), 30.0, 0xffcd75, 12.0);
        let earth = body(Node::new("earth").at(110.0, 0.0).child_of(sun), 13.0, 0x41a6f6, 4.0);
        body(Node::new("moon").at(36.0, 0.0).child_of(earth), 5.0, 0xc0cbdc, 9.0);
        let mars = body(Node::new("mars").at(-100.0, -90.0).child_of(sun), 10.0, 0xef7d57, 3.0);
        body(Node::new("phobos").at(22.0, 0.0).child_of(mars), 3.0, 0xc0cbdc, 9.0);
        body(Node::new("deimos").at(0.0, 34.0).child_of(mars), 3.0, 0xc0cbdc, 9.0);
        Ok(())
    }
}

/// Is told of each node on the way down the tree, and again on the way back up.
trait Visitor {
    fn enter(&mut self, node: NodeId);
    fn leave(&mut self);
}

fn walk(scene: &Scene, node: NodeId, visitor: &mut impl Visitor) {
    visitor.enter(node);
    scene.children(node).for_each(|child| walk(scene, child, visitor));
    visitor.leave();
}

struct Outline<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    /// Where each ancestor is drawn.
    above: Vec<Vec2>,
    row: f32,
}

impl Visitor for Outline<'_, '_> {
    fn enter(&mut self, node: NodeId) {
        let scene = self.canvas.scene;
        let position = scene.drawn(node).map_or(Vec2::ZERO, |at| at.transform.position);
        if let Some(&parent) = self.above.last() {
            self.canvas.paint(&Shape::line([parent, position]), Transform::IDENTITY);
        }
        self.row += 1.0;
        let name = Text::new(scene.tag(node).unwrap_or_default()).anchor(0.0, 0.0);
        self.canvas
            .paint(&name, Transform::new(vec2(self.above.len() as f32 + 1.0, self.row) * 24.0));
        self.above.push(position);
    }

    fn leave(&mut self) {
        self.above.pop();
    }
}

struct TreeView;

impl View for TreeView {
    fn draw(&mut self, canvas: &mut Canvas) {
        let (scene, mut outline) = (canvas.scene, Outline { canvas, above: Vec::new(), row: 0.0 });
        scene.roots().for_each(|root| walk(&scene, root, &mut outline));
    }
}

pub fn game() -> Game {
    footlight::game!("Visitor").resolution(640, 360, Fit::Letterbox).view(TreeView)
}

fn main() -> ExitCode {
    game().run(Demo)
}
