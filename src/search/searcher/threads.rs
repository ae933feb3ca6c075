//! Independent tasks on every core.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Below this many steps in all, starting a thread costs more than it saves.
const WORTH_A_THREAD: usize = 10_000;

/// The result of `task` for each number below `count`, which together take about `steps`.
pub(super) fn each<T: Send + Sync>(
    count: usize,
    steps: usize,
    task: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    let results: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || loop {
        let number = next.fetch_add(1, Ordering::Relaxed);
        let Some(result) = results.get(number) else {
            break;
        };
        result.get_or_init(|| task(number));
    };
    let cores = (steps >= WORTH_A_THREAD)
        .then(|| thread::available_parallelism().ok())
        .flatten()
        .map_or(1, usize::from);
    thread::scope(|scope| {
        for _ in 1..cores.min(count) {
            // The other threads do the work of one that cannot be started.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    results
        .into_iter()
        .filter_map(OnceLock::into_inner)
        .collect()
}
