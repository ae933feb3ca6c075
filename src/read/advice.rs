//! Advice that is safe to paste: each piece is tried first, and carried through to a whole maze.

use std::mem::discriminant;

use super::options::Options;
use crate::error::{Error, Fix, Setting};

/// A longer list would not be read.
const MOST_FIXES: usize = 5;
/// One for the wall, the notation, the start and the end.
const MOST_STEPS: usize = 4;

/// Keeps those of the fixes of `error` that lead `attempt` to a maze, and adds what else they need.
pub(super) fn complete<T>(
    mut error: Error,
    options: &Options,
    attempt: &mut impl FnMut(&Options) -> Result<T, Error>,
) -> Error {
    let fixes = std::mem::take(error.fixes_mut());
    *error.fixes_mut() = working(fixes, options, attempt, MOST_STEPS, MOST_FIXES);
    error
}

/// The order of a pair may be right, though its base is not.
fn is_notation(fix: &Fix) -> bool {
    matches!(fix.settings[..], [Setting::Coords(_)])
}

fn working<T>(
    fixes: Vec<Fix>,
    options: &Options,
    attempt: &mut impl FnMut(&Options) -> Result<T, Error>,
    steps: usize,
    most: usize,
) -> Vec<Fix> {
    // Where there are several readings, each gets only its likeliest ends.
    let share = if fixes.len() == 1 { most } else { 1 };
    let mut found: Vec<Fix> = Vec::new();
    for fix in fixes {
        if found.len() >= most {
            break;
        } else if found.iter().any(|it| it.settings == fix.settings) {
            continue;
        }
        let options = options.clone().with(&fix.settings);
        match attempt(&options) {
            Ok(_) => found.push(fix),
            Err(mut error) if steps > 1 && (error.is_open_question() || is_notation(&fix)) => {
                // A fix that undoes this one shows only that this one was wrong.
                let is_new = |next: &Fix| {
                    !next.settings.iter().any(|new| {
                        fix.settings
                            .iter()
                            .any(|old| discriminant(old) == discriminant(new))
                    })
                };
                let further = error.fixes_mut().drain(..).filter(is_new).collect();
                let further = working(further, &options, attempt, steps - 1, share);
                found.extend(further.into_iter().map(|next| Fix {
                    when: format!("{} and {}", fix.when, next.when.trim_start_matches("if ")),
                    settings: [fix.settings.clone(), next.settings].concat(),
                }));
            }
            Err(_) => {}
        }
    }
    found
}
