//! The loop that times each frame, and the line that it prints.

#[cfg(not(target_family = "wasm"))]
use cpu_time::ProcessTime;
use footlight::Result;
use footlight::engine::{Engine, Loop};
// It is never run in a browser, but the whole workspace is checked for one.
#[cfg(target_family = "wasm")]
use std::time::Instant as ProcessTime;
use std::time::{Duration, Instant};

type Work = Box<dyn FnMut(&mut Engine) -> Result>;

pub struct Timing {
    workload: String,
    count: usize,
    frames: usize,
    /// When the program began, for `startup`.
    launched: (Instant, ProcessTime),
    /// What each frame does before its tick.
    work: Option<Work>,
    /// Only that is timed, and this is how long it took last.
    work_alone: Option<Duration>,
    /// What follows each frame, and is not timed.
    after: fn(&mut Engine),
}

impl Timing {
    pub fn new(workload: &str, count: usize, frames: usize) -> Self {
        let frames = if workload == "startup" { 1 } else { frames };
        Self {
            workload: workload.to_owned(),
            count,
            frames,
            launched: (Instant::now(), ProcessTime::now()),
            work: None,
            work_alone: None,
            after: |_| {},
        }
    }

    pub fn with(self, work: impl FnMut(&mut Engine) -> Result + 'static) -> Self {
        Self { work: Some(Box::new(work)), ..self }
    }

    pub fn only(self, work: impl FnMut(&mut Engine) -> Result + 'static) -> Self {
        Self { work_alone: Some(Duration::ZERO), ..self.with(work) }
    }

    pub fn after_each(self, after: fn(&mut Engine)) -> Self {
        Self { after, ..self }
    }

    /// Returns whether the game goes on.
    fn frame(&mut self, engine: &mut Engine) -> bool {
        let began = Instant::now();
        // The first frame starts the game.
        if let Some(work) = self.work.as_mut().filter(|_| engine.services().time.tick > 0)
            && let Err(error) = work(engine)
        {
            eprintln!("{error}");
            engine.services_mut().app.quit(1);
        }
        self.work_alone = self.work_alone.map(|_| began.elapsed());
        engine.step_tick()
    }
}

impl Loop for Timing {
    fn run(&mut self, engine: &mut Engine) {
        let startup = self.workload == "startup";
        if !startup && !(0..(self.frames / 10).max(5)).all(|_| self.frame(engine)) {
            return;
        }
        (self.after)(engine);
        let (mut last, cpu) =
            if startup { self.launched } else { (Instant::now(), ProcessTime::now()) };
        let mut times = Vec::with_capacity(self.frames);
        while times.len() < self.frames {
            if !self.frame(engine) {
                return;
            }
            times.push(self.work_alone.unwrap_or(last.elapsed()));
            (self.after)(engine);
            last = Instant::now();
        }
        let cpu = cpu.elapsed().div_f64(self.frames as f64);

        times.sort();
        let rank = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1];
        let [median, p99, cpu] =
            [rank(50), rank(99), cpu].map(|time: Duration| time.as_secs_f64() * 1000.0);
        let Self { workload, count, frames, .. } = self;
        let memory = peak_mebibytes().map_or("null".to_owned(), |peak| format!("{peak:.1}"));
        println!(
            "{{\"engine\":\"footlight\",\"workload\":\"{workload}\",\"count\":{count},\"frames\":{frames},\
             \"median_ms\":{median:.4},\"p99_ms\":{p99:.3},\"cpu_ms\":{cpu:.3},\"peak_rss_mb\":{memory}}}"
        );
    }
}

/// Known on Linux only.
fn peak_mebibytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let (_, rest) = status.split_once("VmHWM:")?;
    Some(rest.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}
