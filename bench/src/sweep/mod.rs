//! `sweep`: each feature, through the calls that a game uses, at a usual size and at ten times it.
//!
//! A new feature adds its cases to the list of its area. Each is also a workload, by its name.

mod assets;
mod drawing;
mod logic;
mod physics;
mod space;
mod words;

use footlight::prelude::*;
use std::process::Command;
use std::sync::Arc;

/// The workloads with screens of their own that join the sweep, and their usual counts.
const WORKLOADS: [(&str, usize); 17] = [
    ("horde", 5000),
    ("submit-flat", 10_000),
    ("submit-z", 10_000),
    ("submit-ysort", 10_000),
    ("submit-images", 10_000),
    ("submit-sheet", 10_000),
    ("world", 100_000),
    ("labels", 100),
    ("particles", 10_000),
    ("meshes", 5000),
    ("models", 100),
    ("bodies", 200),
    ("snapshot", 10_000),
    ("hash", 2000),
    ("save", 2000),
    ("load", 2000),
    ("prefabs", 2000),
];

type Step = fn(&mut Stage, &mut Context) -> Result;

/// Its name, its usual count, what it sets up, and what it does on each tick.
#[derive(Clone, Copy, Debug)]
struct Case(&'static str, usize, Step, Step);

#[derive(Clone, Debug)]
struct Stage {
    case: Case,
    count: usize,
    /// The many nodes of a case, and the one that is apart from them.
    nodes: Arc<[NodeId]>,
    node: NodeId,
}

impl Screen for Stage {
    fn init(&mut self, cx: &mut Context) -> Result {
        self.case.2(self, cx)
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        self.case.3(self, cx)
    }
}

impl Stage {
    /// Has `spawn` make each of the nodes, given its index and a place for it in the window.
    fn fill(
        &mut self,
        cx: &mut Context,
        mut spawn: impl FnMut(&mut Context, usize, Node) -> NodeId,
    ) -> Result {
        let make = |index| {
            let node = Node::default().at(cx.rng.range(20.0..1260.0), cx.rng.range(20.0..700.0));
            spawn(cx, index, node)
        };
        self.nodes = (0..self.count).map(make).collect();
        Ok(())
    }
}

fn rest(_: &mut Stage, _: &mut Context) -> Result {
    Ok(())
}

/// Keeps the compiler from leaving out the work that gave `value`.
fn keep<T>(value: T) -> Result {
    std::hint::black_box(value);
    Ok(())
}

fn cases() -> impl Iterator<Item = &'static Case> {
    [logic::CASES, drawing::CASES, words::CASES, physics::CASES, space::CASES, assets::CASES]
        .into_iter()
        .flatten()
}

/// Runs the case `name`, if there is one.
pub fn run(game: Game, name: &str, count: usize) -> Option<ExitCode> {
    let case = *cases().find(|case| case.0 == name)?;
    let game = if name.starts_with("assets-") { game.assets(assets::files(count)) } else { game };
    Some(game.run(Stage { case, count, nodes: Arc::default(), node: NodeId::default() }))
}

/// Runs each whose name has `part` in a process of its own, and prints a table.
pub fn run_all(part: &str) -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    println!("{:24}{:>9}{:>10}{:>12}{:>8}", "workload", "count", "ms", "at 10 times", "growth");
    let all = cases().map(|case| (case.0, case.1)).chain(WORKLOADS);
    for (name, count) in all.filter(|(name, _)| name.contains(part)) {
        match time(name, count).zip(time(name, 10 * count)) {
            Some((usual, large)) => {
                println!("{name:24}{count:9}{usual:10.3}{large:12.3}{:8.1}", large / usual)
            }
            None => code = ExitCode::FAILURE,
        }
    }
    code
}

/// The median milliseconds of a frame. If the workload fails, its errors are passed on.
fn time(name: &str, count: usize) -> Option<f64> {
    let mut command = Command::new(std::env::current_exe().ok()?);
    let output = command.args([name, &count.to_string(), "--frames", "40"]).output().ok()?;
    if !output.status.success() {
        eprintln!("{name} {count}: {}", String::from_utf8_lossy(&output.stderr));
        return None;
    }
    String::from_utf8(output.stdout)
        .ok()?
        .split_once("\"median_ms\":")?
        .1
        .split(',')
        .next()?
        .parse()
        .ok()
}

/// Prints the name of each case.
pub fn list() {
    cases().for_each(|case| println!("{}", case.0));
}
