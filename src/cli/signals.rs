//! Ending well when a signal comes. Drop guards do not run for one.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGABRT, TERM_SIGNALS};
use signal_hook::{flag, low_level};

use super::status::Status;

/// When memory runs out, Rust says so and aborts. This makes the exit status that of no answer.
pub fn exit_on_abort() -> io::Result<()> {
    flag::register_conditional_shutdown(SIGABRT, Status::NoAnswer as i32, Arc::new(true.into()))
        .map(drop)
}

struct Flags {
    acts_at_once: Arc<AtomicBool>,
    /// The signal that has come, or 0.
    pending: Arc<AtomicUsize>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags {
        acts_at_once: Arc::new(true.into()),
        pending: Arc::default(),
    };
    for &signal in TERM_SIGNALS {
        // If this fails, the signal just keeps its usual effect.
        let _ = flag::register_conditional_default(signal, Arc::clone(&flags.acts_at_once))
            .and_then(|_| {
                flag::register_usize(signal, Arc::clone(&flags.pending), signal as usize)
            });
    }
    flags
});

/// While this lives, a signal to stop waits. It takes effect when this is dropped.
pub struct Deferral(&'static Flags);

impl Deferral {
    pub fn begin() -> Self {
        FLAGS.acts_at_once.store(false, SeqCst);
        Self(&FLAGS)
    }

    pub fn has_signal(&self) -> bool {
        self.0.pending.load(SeqCst) != 0
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        self.0.acts_at_once.store(true, SeqCst);
        if self.has_signal() {
            let _ = low_level::emulate_default_handler(self.0.pending.load(SeqCst) as i32);
        }
    }
}
