//! Overlaps, movement against tiles, and paths, none of which needs physics.

#[allow(dead_code, reason = "the tests of many crates share it")]
#[path = "../../../footlight/tests/footlight/stage.rs"]
mod stage;

use crate::stage::image;
use footlight::NoRoute;
use footlight::prelude::*;

/// Cells of 16 pixels, in which `#` is tile 1 and `~` is tile 2.
fn map(rows: &[&str]) -> TileMap {
    let mut map = TileMap::new(image(1, 1, |_, _| Color::BLACK), 16, 16);
    for (y, row) in rows.iter().enumerate() {
        let tiles = row.chars().map(|tile| Tile::new(" #~".find(tile).unwrap() as u32));
        map.tiles.set_row(ivec2(0, y as i32), &tiles.collect::<Vec<_>>());
    }
    map
}

fn point(rng: &mut fastrand::Rng, size: f32) -> Vec2 {
    (vec2(rng.f32(), rng.f32()) - 0.5) * size
}

#[test]
fn each_pair_of_shapes_gives_the_shortest_way_out() {
    let square = Hitbox::rect(Rect::new(0.0, 0.0, 10.0, 10.0));
    let ramp =
        Hitbox::polygon([vec2(0.0, 10.0), vec2(10.0, 0.0), vec2(10.0, 10.0), vec2(9.0, 9.0)]);
    let line = Hitbox::segment(vec2(-5.0, 2.0), vec2(15.0, 2.0));
    let cases = [
        (square.moved(vec2(7.0, 1.0)), &square, Some(vec2(3.0, 0.0))),
        (square.moved(vec2(10.0, 0.0)), &square, None),
        (Hitbox::circle(vec2(13.0, 14.0), 10.0), &square, Some(vec2(3.0, 4.0))),
        (Hitbox::circle(vec2(13.0, 14.0), 4.9), &square, None),
        (Hitbox::circle(vec2(5.0, 9.0), 2.0), &square, Some(vec2(0.0, 3.0))),
        (
            Hitbox::circle(vec2(3.0, 4.0), 5.0),
            &Hitbox::circle(Vec2::ZERO, 5.0),
            Some(vec2(3.0, 4.0)),
        ),
        (square.moved(vec2(-4.0, -4.0)), &ramp, Some(vec2(-1.0, -1.0))),
        (square.moved(vec2(-6.0, -6.0)), &ramp, None),
        (square.clone(), &line, Some(vec2(0.0, 2.0))),
        (Hitbox::segment(vec2(0.0, 1.0), vec2(0.0, 9.0)), &line, Some(vec2(0.0, 1.0))),
        (Hitbox::circle(vec2(f32::NAN, 5.0), 5.0), &square, None),
        (Hitbox::polygon([]), &square, None),
    ];
    for (index, (a, b, wanted)) in cases.into_iter().enumerate() {
        let found = a.push_out(b);
        let close =
            found.zip(wanted).is_some_and(|(found, wanted)| found.abs_diff_eq(wanted, 1e-4));
        assert!(close || found == wanted, "case {index} gave {found:?}");
    }
    assert!(ramp.contains(vec2(8.0, 8.0)) && !ramp.contains(vec2(2.0, 2.0)));
    let turned = Transform { rotation: std::f32::consts::FRAC_PI_2, ..Transform::at(100.0, 0.0) };
    assert!(square.placed(&turned.into()).contains(vec2(95.0, 5.0)));
}

#[test]
fn a_push_parts_any_two_shapes_and_no_shorter_one_does() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut overlaps = 0;
    for _ in 0..3000 {
        let [a, b] = [0; 2].map(|_| match rng.u8(..4) {
            0 => Hitbox::rect(Rect::centered(point(rng, 20.0), point(rng, 40.0))),
            1 => Hitbox::circle(point(rng, 20.0), rng.f32() * 10.0),
            2 => Hitbox::segment(point(rng, 30.0), point(rng, 30.0)),
            _ => Hitbox::polygon([0; 8].map(|_| point(rng, 30.0))),
        });
        assert_eq!(a.overlaps(&b), b.overlaps(&a));
        let Some(push) = a.push_out(&b).filter(|push| push.length() > 0.1) else { continue };
        overlaps += 1;
        assert!(!a.moved(push * 1.01).overlaps(&b));
        assert!(a.moved(Vec2::from_angle(rng.f32() * 7.0).rotate(push) * 0.99).overlaps(&b));
    }
    assert!(overlaps > 1000);
}

#[test]
fn a_box_slides_along_a_wall_into_a_corner_and_says_what_it_hit() {
    let map = map(&["     #", "  ~  #", "######"]);
    let walls = map.obstacles_where(|tile| tile.id() == 1).at(vec2(100.0, 0.0));
    let slide = walls.slide(Rect::new(104.0, 4.0, 8.0, 8.0), vec2(500.0, 500.0));
    assert_eq!(slide.step, vec2(68.0, 20.0));
    let [x, y] = [slide.x, slide.y].map(|bump| bump.map(|bump| (bump.cell, bump.normal)));
    assert_eq!((x, y), (Some((ivec2(5, 1), Vec2::NEG_X)), Some((ivec2(1, 2), Vec2::NEG_Y))));
}

#[test]
fn a_box_fits_a_gap_of_its_own_size_and_can_leave_a_wall() {
    let map = map(&["####", "    ", "####"]);
    let slide = map.obstacles().slide(Rect::new(-16.0, 16.0, 16.0, 16.0), vec2(90.0, 0.0));
    assert_eq!((slide.step, slide.x), (vec2(90.0, 0.0), None));
    assert_eq!(map.obstacles().slide(Rect::new(4.0, 4.0, 8.0, 8.0), vec2(0.0, 50.0)).step.y, 20.0);
}

#[test]
fn a_box_at_any_speed_never_enters_or_crosses_a_wall() {
    let rng = &mut fastrand::Rng::with_seed(2);
    let map = map(&["########", "#   #  #", "# #    #", "#  # # #", "#    # #", "########"]);
    for origin in [Vec2::ZERO, vec2(-7000.3, 20_000.7)] {
        let (walls, mut at, mut bumps) = (map.obstacles().at(origin), origin + 24.0, 0);
        for _ in 0..20_000 {
            let reach = [1.0, 40.0, 5000.0][rng.usize(..3)];
            let step = point(rng, reach);
            let step = if rng.bool() { step } else { step.signum() * step.x.abs().round() };
            let slide = walls.slide(Rect::centered(at, vec2(7.3, 10.0)), step);
            at += slide.step;
            bumps += usize::from(slide.x.is_some());
            assert!(!walls.overlaps(Rect::centered(at, vec2(7.3, 10.0))), "{at} after {step}");
            assert!(Rect::new(16.0, 16.0, 96.0, 64.0).contains(at - origin));
        }
        assert!(bumps > 1000);
    }
}

#[test]
fn bad_numbers_move_nothing_and_end_soon() {
    let (open, area) =
        (Obstacles::new(Vec2::splat(16.0), |_| false), Rect::new(0.0, 0.0, 8.0, 8.0));
    assert_eq!(open.slide(area, vec2(f32::NAN, 1.0)).step, Vec2::ZERO);
    assert_eq!(open.slide(Rect::new(0.0, 0.0, 1e9, 1e9), Vec2::ONE).step, Vec2::ZERO);
    assert_eq!(open.slide(area, vec2(2.0_f32.powi(100), 0.0)).step.x, 65_536.0 * 16.0);
    assert_eq!(Obstacles::new(Vec2::ZERO, |_| true).slide(area, Vec2::ONE).step, Vec2::ZERO);
    assert_eq!(open.route(area, Vec2::NAN, Pathfinder::four_ways()), Err(NoRoute::Blocked));
}

#[test]
fn sight_is_stopped_by_walls_and_by_corners_that_meet() {
    let map = map(&["  # ", " #  ", "    "]);
    let walls = map.obstacles();
    assert!(walls.sees(vec2(8.0, 40.0), vec2(56.0, 30.0)) && walls.sees(Vec2::ONE, Vec2::ONE));
    for (a, b) in [(vec2(8.0, 24.0), vec2(56.0, 24.0)), (vec2(24.0, 8.0), vec2(40.0, 24.0))] {
        assert!(!walls.sees(a, b) && !walls.sees(b, a));
    }
    let bump = walls.cast(Rect::new(56.0, 8.0, 0.0, 0.0), vec2(-100.0, 0.0)).unwrap();
    assert_eq!((bump.cell, bump.normal, bump.step), (ivec2(2, 0), Vec2::X, vec2(-8.0, 0.0)));
}

#[test]
fn a_path_is_as_cheap_as_any_and_cuts_no_corner() {
    let rng = &mut fastrand::Rng::with_seed(3);
    for round in 0..100 {
        let costs = [[0; 8]; 8].map(|row| row.map(|_| [0, 1, 1, 1, 5][rng.usize(..5)]));
        let cost = |cell: IVec2| {
            costs.get(cell.y as usize)?.get(cell.x as usize).copied().filter(|&cost| cost > 0)
        };
        let diagonals = round % 2 == 0;
        let price = |from: IVec2, to: IVec2| match (to - from).abs().to_array() {
            [0, 1] | [1, 0] => Some(70 * cost(to)?),
            [1, 1] if diagonals => {
                cost(from.with_x(to.x)).and(cost(from.with_y(to.y))).and(Some(99 * cost(to)?))
            }
            _ => None,
        };
        // Bellman and Ford's way.
        let cells: Vec<_> = (0..64).map(|index| ivec2(index % 8, index / 8)).collect();
        let mut least = [None; 64];
        least[0] = Some(0);
        while let Some((to, total)) = (0..64 * 64).find_map(|pair| {
            let (from, to) = (pair / 64, pair % 64);
            let total = least[from]? + price(cells[from], cells[to])?;
            least[to].is_none_or(|known| total < known).then_some((to, total))
        }) {
            least[to] = Some(total);
        }
        let finder = if diagonals { Pathfinder::eight_ways() } else { Pathfinder::four_ways() };
        let total = finder.find(cells[0], cells[63], cost).map(|path| {
            let before = [cells[0]].into_iter().chain(path.clone());
            before.zip(path).map(|(from, to)| price(from, to).unwrap()).sum::<u32>()
        });
        assert_eq!(total, least[63].ok_or(NoRoute::Blocked));
    }
}

#[test]
fn a_search_of_an_endless_grid_stops_at_its_limit() {
    let moat = |cell: IVec2| (cell.chebyshev_distance(IVec2::ZERO) != 2).then_some(1);
    let finder = Pathfinder::eight_ways().limit(500);
    assert_eq!(finder.find(ivec2(9, 0), IVec2::ZERO, moat), Err(NoRoute::TooFar));
    assert_eq!(finder.find(IVec2::ZERO, ivec2(9, 0), moat), Err(NoRoute::Blocked));
    assert_eq!(finder.find(IVec2::MAX, IVec2::MIN, moat), Err(NoRoute::TooFar));
    assert_eq!(finder.find(IVec2::ONE, IVec2::ONE, moat), Ok(vec![]));
    assert_eq!(finder.find(ivec2(9, 0), ivec2(400, 90), moat).unwrap().len(), 391);
}

#[test]
fn a_box_can_walk_its_route_without_touching_a_wall() {
    let map =
        map(&["########", "#   #  #", "### # ##", "#   #  #", "# #### #", "#      #", "########"]);
    let (walls, size, goal) = (map.obstacles(), vec2(8.0, 6.0), vec2(105.0, 21.0));
    let mut at = vec2(21.0, 27.0);
    let route = walls.route(Rect::centered(at, size), goal, Pathfinder::eight_ways()).unwrap();
    assert!(route.len() < 12, "{route:?}");
    for point in route {
        assert_eq!(walls.cast(Rect::centered(at, size), point - at), None);
        at = point;
    }
    assert_eq!(at, goal);
    assert_eq!(
        walls.route(Rect::centered(at, size), at - 1.0, Pathfinder::four_ways()),
        Ok(vec![at - 1.0])
    );
}
