//! Footlight's benchmark workloads. `docs/performance.md` describes them.
//!
//! Each is an ordinary screen in an ordinary game, with the default settings, and one frame is one
//! tick. Each checks its own result when it ends.

mod bodies;
mod churn;
mod horde;
mod iterate;
mod labels;
mod map;
mod meshes;
mod models;
mod particles;
mod pile;
mod saving;
mod snapshot;
mod sparse;
mod sprites;
mod sweep;
mod timing;
mod tree;
mod world;

use footlight::draw::{Adapters, GpuRenderer};
use footlight::engine::{Headless, Visibility};
use footlight::prelude::*;
use iterate::{Iterate, Way};
use lexopt::{Arg, ValueExt};
use sprites::{Art, Order, Sprites};
use timing::Timing;

const NAME: &str = "Footlight bench";
const USAGE: &str = "usage: footlight-bench WORKLOAD COUNT [--frames N] [--renderer auto|gpu|cpu]
       footlight-bench sweep [PART OF A NAME]
workloads: startup, sprites, sprites-rotated, sprites-bilinear, sprites-translucent,
           sprites-additive, submit, submit-flat, submit-z, submit-ysort, submit-images,
           submit-sheet, horde, world, labels, tree, tree-3d, tree-still, iterate, iterate-query,
           iterate-parallel, sparse, churn, map, bodies, bodies-rapier, particles, meshes, models,
           snapshot, save, load, save-subtree, load-subtree, prefabs, prefabs-by-hand, hash,
           and those that `footlight-bench cases` lists";

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("{error}\n{USAGE}");
        ExitCode::from(2)
    })
}

fn run() -> Result<ExitCode, lexopt::Error> {
    let data = std::env::temp_dir().join("footlight-bench");
    let mut args = vec!["--data-dir".into(), data.into_os_string(), "--log".into(), "warn".into()];
    let (mut parser, mut words, mut frames) = (lexopt::Parser::from_env(), Vec::new(), 300);
    while let Some(arg) = parser.next()? {
        match arg {
            Arg::Value(word) => words.push(word),
            Arg::Long("frames") => frames = parser.value()?.parse()?,
            Arg::Long("renderer") => args.extend(["--renderer".into(), parser.value()?]),
            other => return Err(other.unexpected()),
        }
    }
    if words == ["cases"] {
        sweep::list();
        return Ok(ExitCode::SUCCESS);
    }
    if let [command, part @ ..] = &words[..]
        && command == "sweep"
    {
        return Ok(sweep::run_all(part.first().and_then(|part| part.to_str()).unwrap_or_default()));
    }
    let [workload, count] = &words[..] else { return Err("name a workload and a count".into()) };
    let (workload, count): (String, usize) = (workload.parse()?, count.parse()?);
    if count == 0 || frames == 0 {
        return Err("the count and the frames must be at least 1".into());
    }

    if workload != "startup" && !workload.starts_with("sprites") {
        args.push("--headless".into());
    }
    let timing = Timing::new(&workload, count, frames);
    let (game, timing) = match &*workload {
        "snapshot" => (footlight::game!(NAME), timing.with(snapshot::take_and_restore)),
        _ => (footlight::game!(NAME), timing),
    };
    let game = game.setting("window.vsync", false).args(args);
    if saving::WORKLOADS.contains(&&*workload) {
        return Ok(saving::run(game, timing, &workload, count));
    }
    let game = game.run_loop(timing);
    let submit = |game: Game| {
        let frame = Headless::new(bodies::AREA.as_uvec2()).with_visibility(Visibility::Shown);
        game.frame(frame).renderer(|_| Ok(GpuRenderer::new(Adapters::Noop, None)?))
    };
    let plain = Sprites { count, ..Sprites::default() };
    Ok(match &*workload {
        "startup" | "sprites" => game.run(plain),
        "sprites-rotated" => game.run(Sprites { rotated: true, ..plain }),
        "sprites-bilinear" => game.run(Sprites { filter: Filter::Linear, ..plain }),
        "sprites-translucent" => game.run(Sprites { transparency: 0.5, ..plain }),
        "sprites-additive" => game.run(Sprites { blend: Blend::Add, ..plain }),
        "submit" => submit(game).run(Sprites { order: Order::Fixed, ..plain }),
        "submit-flat" => submit(game).run(plain),
        "submit-z" => submit(game).run(Sprites { order: Order::Rising, ..plain }),
        "submit-ysort" => submit(game).run(Sprites { order: Order::YSort, ..plain }),
        "submit-images" => {
            submit(game).run(Sprites { order: Order::Fixed, art: Art::Many, ..plain })
        }
        "submit-sheet" => {
            submit(game).run(Sprites { order: Order::Fixed, art: Art::Sheet, ..plain })
        }
        "world" => submit(game).run(world::World { count, ..Default::default() }),
        "labels" => submit(game).run(labels::Labels { count, ..Default::default() }),
        "sparse" => game.run(sparse::Sparse { count, ..Default::default() }),
        "particles" => submit(game).run(particles::Fountain { count, ..Default::default() }),
        "meshes" => submit(game).run(meshes::Swarm { count, ..Default::default() }),
        "models" => {
            let game = game.assets(MemoryFiles::default().with("robot.glb", models::ROBOT));
            submit(game).run(models::Troupe { count, ..Default::default() })
        }
        "horde" => submit(game).run(horde::Horde { count, ..Default::default() }),
        "tree" => game.run(tree::Forest::new(count, 1, false)),
        "tree-3d" => game.run(tree::Forest::new(count, 1, true)),
        "tree-still" => game.run(tree::Forest::new(count, 100, false)),
        "iterate" => game.run(Iterate { count, way: Way::ForEach }),
        "iterate-query" => game.run(Iterate { count, way: Way::For }),
        "iterate-parallel" => game.run(Iterate { count, way: Way::Parallel }),
        "map" => map::run(game, count),
        "bodies" | "bodies-rapier" => pile::run(game, count, workload == "bodies"),
        "snapshot" => game.run(snapshot::Swarm { count }),
        "churn" => game.run(churn::Churn::new(count)),
        other => {
            let unknown = || format!("there is no workload `{workload}`");
            sweep::run(submit(game), other, count).ok_or_else(unknown)?
        }
    })
}

/// Fails the run unless `holds`.
fn verify(holds: bool, what: &str) -> Result {
    if holds {
        Ok(())
    } else {
        Err(Error::new(format_args!("the workload's result is wrong: {what}")))
    }
}
