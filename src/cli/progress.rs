//! A progress bar on standard error, for work that lasts over a second.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::input::Input;
use super::settings::Settings;

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// What the work is doing. It only notes this; a thread of the bar's own does the drawing.
struct State {
    stage: &'static str,
    read: u64,
    /// When the terminal last fell quiet. `None` while it belongs to something else.
    since: Option<Instant>,
    bar: Option<ProgressBar>,
}

pub struct Progress {
    state: Arc<Mutex<State>>,
    /// The output may reach the same terminal, directly or through a pager.
    shares_terminal: bool,
}

impl Progress {
    pub fn for_settings(settings: &Settings) -> Option<Self> {
        let is_typing = settings.inputs.contains(&Input::Stdin) && io::stdin().is_terminal();
        if !io::stderr().is_terminal() || is_typing || settings.format.is_none() {
            return None;
        }
        let total = if let [only] = &settings.inputs[..] {
            only.size()
        } else {
            None
        };
        let state = Arc::new(Mutex::new(State {
            stage: "reading",
            read: 0,
            since: Some(Instant::now()),
            bar: None,
        }));
        let shared = Arc::clone(&state);
        let draw = move || loop {
            thread::sleep(TICK);
            lock(&shared).draw(total);
        };
        thread::Builder::new().spawn(draw).ok()?;
        let stdout = same_file::Handle::stdout().and_then(|handle| handle.as_file().metadata());
        Some(Self {
            state,
            shares_terminal: !stdout.is_ok_and(|metadata| metadata.is_file()),
        })
    }

    pub fn stage(&mut self, stage: &'static str) {
        let mut state = lock(&self.state);
        state.stage = stage;
        // Behind a pipe there may be a pager, which keeps the terminal once it has some output.
        if state.since.is_none() && io::stdout().is_terminal() {
            state.since = Some(Instant::now());
        }
    }

    pub fn add_read(&mut self, bytes: usize) {
        lock(&self.state).read += bytes as u64;
    }

    pub fn make_way_for_output(&mut self) {
        let mut state = lock(&self.state);
        state.stage = "writing";
        if self.shares_terminal {
            state.hide();
        }
    }

    /// Takes the bar down while `write` uses the terminal.
    pub fn aside(&self, write: impl FnOnce()) {
        let mut state = lock(&self.state);
        let since = state.since;
        state.hide();
        write();
        state.since = since;
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        lock(&self.state).hide();
    }
}

fn lock(state: &Mutex<State>) -> std::sync::MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    fn draw(&mut self, total: Option<u64>) {
        if self.since.is_none_or(|since| since.elapsed() < DELAY) {
            return;
        }
        let template = match total {
            Some(total) if self.read < total => "{spinner} {msg} {bar:30} {bytes} of {total_bytes}",
            _ => "{spinner} {msg} ({bytes} read)",
        };
        let bar = self.bar.get_or_insert_with(|| {
            ProgressBar::with_draw_target(total, ProgressDrawTarget::stderr())
        });
        bar.set_style(
            ProgressStyle::with_template(template)
                .unwrap_or_else(|_| ProgressStyle::default_spinner()),
        );
        bar.set_position(self.read);
        bar.set_message(self.stage);
        bar.tick();
    }

    fn hide(&mut self) {
        self.since = None;
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}
