//! Many files at once: small ones are answered on every core, and printed in order.

use std::cell::RefCell;
use std::ops::Range;
use std::thread;

use anyhow::{Context, Result};

use super::status::Status;

use super::console::{CANNOT_WRITE, Terminal};
use super::held::Held;
use super::settings::Settings;
use super::stream::{Cores, answer_input};
use super::workers::Workers;

/// The files that a thread takes at a time.
const SHARE: usize = 32;
/// A file larger than this is left to the main thread, which streams it.
const SMALL: usize = 256 << 10;

pub fn run(settings: &Settings, terminal: &RefCell<Terminal>) -> Result<Status> {
    let count = settings.inputs.len();
    let (mut status, mut index) = (Status::Solvable, 0);
    let mut print = |answers: Vec<Option<Answer>>| {
        for answer in answers {
            status = status.max(match answer {
                Some(Answer { held, status }) => {
                    held.print(&mut *terminal.borrow_mut())
                        .context(CANNOT_WRITE)?;
                    status
                }
                None => answer_input(settings, index, Cores::All, terminal)?,
            });
            index += 1;
        }
        anyhow::Ok(())
    };
    if count <= SHARE {
        print((0..count).map(|_| None).collect())?;
    } else {
        thread::scope(|scope| {
            let mut workers = Workers::new(scope);
            (0..count)
                .step_by(SHARE)
                .filter_map(|first| {
                    workers.add(move || prepare(settings, first..count.min(first + SHARE)))
                })
                .try_for_each(&mut print)?;
            workers.try_for_each(&mut print)
        })?;
    }
    Ok(status)
}

/// The answers for those of `share` that are small.
fn prepare(settings: &Settings, share: Range<usize>) -> Vec<Option<Answer>> {
    let answer = |index: usize| {
        settings.inputs[index]
            .size()
            .filter(|&size| size <= SMALL as u64)?;
        let held = RefCell::new(Held::default());
        let status = answer_input(settings, index, Cores::One, &held).ok()?;
        Some(Answer {
            held: held.into_inner(),
            status,
        })
    };
    share.map(answer).collect()
}

struct Answer {
    held: Held,
    status: Status,
}
