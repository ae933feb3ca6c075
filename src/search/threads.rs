//! Independent tasks on every core.

use std::sync::{LazyLock, Mutex};
use std::{iter, thread};

/// Below this many steps in all, starting a thread costs more than it saves.
const WORTH_A_THREAD: usize = 10_000;

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// The result of `task` for each of `items`, which together take about `steps`.
pub(super) fn map<I: Send, T: Send>(
    items: impl IntoIterator<Item = I>,
    steps: usize,
    task: impl Fn(I) -> T + Sync,
) -> Vec<T> {
    let items = Vec::from_iter(items);
    if items.len() < 2 || steps < WORTH_A_THREAD {
        return items.into_iter().map(task).collect();
    }
    let mut results = Vec::from_iter(items.iter().map(|_| None));
    let (threads, tasks) = (
        items.len().min(*CORES),
        Mutex::new(iter::zip(items, &mut results)),
    );
    let next = || tasks.lock().ok()?.next();
    let work = || iter::from_fn(next).for_each(|(item, result)| *result = Some(task(item)));
    thread::scope(|scope| {
        // The other threads do the work of one that cannot be started.
        (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
        work();
    });
    results.into_iter().flatten().collect()
}
