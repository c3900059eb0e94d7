use super::*;

fn draw(node: Node, sprite: TiledSprite) -> Pixels {
    game(32, 32).test(stage(move |cx| _ = cx.scene.spawn(node.clone(), sprite.clone()))).picture()
}

#[test]
fn each_pixel_of_a_scrolled_and_cut_pattern_is_in_its_place() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..40 {
        // In halves of a texel, which are pixels.
        let [width, height] = [(); 2].map(|()| rng.i32(0..26));
        let [right, down] = [(); 2].map(|()| rng.i32(-30..30));
        let region = Region::new(2, 1, 1 + round % 4, 3);
        let sprite = TiledSprite::new(image(8, 4, code)).region(region).anchor(0.0, 0.0);
        let sprite = sprite
            .size(width as f32 / 2.0, height as f32 / 2.0)
            .offset(right as f32 / 2.0, down as f32 / 2.0);
        let endless = round % 3 == 0;
        let sprite = if endless { sprite.endless_x() } else { sprite };
        let expected = Pixels::from_fn(32, 32, |x, y| {
            let (x, y) = (x as i32 - 3, y as i32 - 4);
            let texel =
                ivec2(x - right, y - down).rem_euclid(region.size().as_ivec2() * 2).as_uvec2() / 2;
            let inside = (endless || (0..width).contains(&x)) && (0..height).contains(&y);
            if inside { code(2 + texel.x, 1 + texel.y) } else { Color::BLACK }
        });
        assert!(
            draw(Node::default().at(3.0, 4.0).scale(2.0, 2.0), sprite) == expected,
            "round {round}"
        );
    }
}

#[test]
fn an_endless_one_fills_the_view_with_no_seams_however_it_is_turned_or_shrunk() {
    let glass = image(5, 3, |_, _| Color::rgba(0, 255, 0, 128));
    for (scale, rotation) in [(1.37, 0.0), (0.83, 0.6), (1e-6, 0.0)] {
        let node = Node::default().at(-700.3, 90.1).scale(scale, scale.max(0.5)).rotation(rotation);
        let picture = draw(node, TiledSprite::new(glass.clone()).endless_x().endless_y());
        assert!(picture.rgba().iter().all(|&pixel| pixel == [0, 128, 0, 255]), "{scale}");
    }
}
