//! Jobs done on every core, whose results come back in order.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, Scope};

type Job<'scope> = Box<dyn FnOnce() + Send + 'scope>;

/// As an iterator, it gives the results that are still owed. The caller's thread works while it
/// waits, so a lone job starts no thread, and one that cannot be started is not missed.
pub struct Workers<'scope, 'env, T> {
    scope: &'scope Scope<'scope, 'env>,
    jobs: Sender<Job<'scope>>,
    queue: Arc<Mutex<Receiver<Job<'scope>>>>,
    owed: VecDeque<Receiver<T>>,
    /// Counted when a second job has to wait.
    cores: Option<usize>,
}

impl<'scope, 'env, T: Send + 'scope> Workers<'scope, 'env, T> {
    /// Enough that no core runs dry, and few enough to hold in memory.
    const JOBS_PER_CORE: usize = 4;

    pub fn new(scope: &'scope Scope<'scope, 'env>) -> Self {
        let (jobs, queue) = mpsc::channel();
        Self {
            scope,
            jobs,
            queue: Arc::new(Mutex::new(queue)),
            owed: VecDeque::new(),
            cores: None,
        }
    }

    /// Adds a job. Once enough are under way, waits for the oldest and gives its result.
    #[must_use]
    pub fn add(&mut self, job: impl FnOnce() -> T + Send + 'scope) -> Option<T> {
        let (sender, receiver) = mpsc::sync_channel(1);
        // Sending fails only when the run is ending and nobody wants the result.
        let _ = self.jobs.send(Box::new(move || drop(sender.send(job()))));
        self.owed.push_back(receiver);
        if self.owed.len() > 1 && self.cores.is_none() {
            self.start();
        }
        (self.owed.len() > Self::JOBS_PER_CORE * self.cores?).then(|| self.next())?
    }

    /// Whether every result has been given.
    pub fn is_idle(&self) -> bool {
        self.owed.is_empty()
    }

    fn start(&mut self) {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        self.cores = Some(cores);
        for _ in 1..cores {
            let queue = Arc::clone(&self.queue);
            let take = move || queue.lock().ok()?.recv().ok();
            let _ = thread::Builder::new().spawn_scoped(self.scope, move || {
                std::iter::from_fn(take).for_each(|job| job())
            });
        }
    }
}

impl<T> Iterator for Workers<'_, '_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let oldest = self.owed.pop_front()?;
        loop {
            if let Ok(result) = oldest.try_recv() {
                return Some(result);
            }
            match self
                .queue
                .try_lock()
                .ok()
                .and_then(|queue| queue.try_recv().ok())
            {
                Some(job) => job(),
                None => return oldest.recv().ok(),
            }
        }
    }
}
