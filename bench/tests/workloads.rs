//! The benchmark's protocol and self-checks, at a size where speed does not matter.

use std::process::Command;

fn run(workload: &str, count: &str) -> (Option<i32>, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_footlight-bench"))
        .args([workload, count, "--frames", "3"])
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn passes(workloads: &str) {
    for workload in workloads.split(' ') {
        // A map's count is its side.
        let count = if workload == "map" { "250" } else { "2500" };
        let (code, text) = run(workload, count);
        let start = format!(r#"{{"engine":"footlight","workload":"{workload}","count":{count},"#);
        assert!(code == Some(0) && text.starts_with(&start), "{text}");
    }
}

#[test]
fn each_headless_workload_passes_its_own_check_and_an_unknown_one_is_refused() {
    passes(
        "submit submit-flat tree tree-still iterate iterate-query churn particles meshes map bodies",
    );
    passes("submit-z submit-ysort submit-images submit-sheet world labels sparse snapshot");
    passes("save load save-subtree load-subtree prefabs prefabs-by-hand hash");
    passes("horde models tree-3d iterate-parallel");
    assert_eq!(run("submit-sprite", "1").0, Some(2));
}

#[test]
#[ignore = "needs a minute"]
fn slow_each_case_of_the_sweep_runs() {
    let cases = Command::new(env!("CARGO_BIN_EXE_footlight-bench")).arg("cases").output().unwrap();
    let cases = String::from_utf8(cases.stdout).unwrap();
    assert!(cases.lines().count() > 40);
    for case in cases.lines() {
        let (code, text) = run(case, "50");
        assert!(code == Some(0) && text.contains("median_ms"), "{case}: {text}");
    }
}

#[test]
#[ignore = "needs a display"]
fn each_windowed_workload_passes_its_own_check() {
    passes("startup sprites sprites-rotated sprites-bilinear sprites-translucent sprites-additive");
}
