//! `--animate`: the search played in the terminal.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use mazesolve::Search;
use mazesolve::render::{Film, Look, Report, Scene, Screen, Style};

use super::settings::screen;
use super::signals::Deferral;

/// The whole search takes about this long, unless that would make a step slower than `SLOWEST`.
const DURATION: Duration = Duration::from_secs(6);
const SLOWEST: Duration = Duration::from_millis(120);
const MOST_FRAMES: usize = 200;
const FINALE: Duration = Duration::from_millis(800);

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Playing,
    Paused,
    /// The viewer wants the result now.
    Skipped,
    /// By a signal, or by Ctrl-C, which raw mode delivers as a key.
    Interrupted,
}

/// Holds the terminal in raw mode on its spare screen, and gives it back however playing ends.
struct RawScreen;

impl RawScreen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            cursor::Hide,
            Clear(ClearType::All)
        )?;
        Ok(screen)
    }
}

impl Drop for RawScreen {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), cursor::Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

pub fn play(report: Report, search: Search, look: Look) -> io::Result<State> {
    let total = report.solution.events();
    let stride = total.div_ceil(MOST_FRAMES);
    let delay = (DURATION / total.div_ceil(stride) as u32).min(SLOWEST);
    // Plain digits cannot tell the stack from dead ends.
    let style = look.style.or(Some(if look.color {
        Style::Blocks
    } else {
        Style::Ascii
    }));
    // Dropped after the screen, so a signal finds the terminal given back.
    let deferral = Deferral::begin();
    let mut player = Player {
        deferral: &deferral,
        look: Look { style, ..look },
        step: 1,
        total,
        state: State::Playing,
    };

    let _screen = RawScreen::enter()?;
    let mut shown = Ok(());
    let shoot = |scene: &Scene| {
        shown = player.show(scene, delay);
        let steps = match player.state {
            State::Playing if shown.is_ok() => stride,
            State::Paused if shown.is_ok() => 1,
            _ => return usize::MAX,
        };
        player.step += steps;
        steps
    };
    mazesolve::watch(report.maze, search, &mut Film::new(report.maze, shoot));
    shown?;
    if matches!(player.state, State::Playing | State::Paused) {
        player.step = total;
        player.show(&report.scene(), FINALE)?;
    }
    Ok(player.state)
}

struct Player<'a> {
    deferral: &'a Deferral,
    look: Look<'a>,
    step: usize,
    total: usize,
    state: State,
}

impl Player<'_> {
    fn draw(&self, scene: &Scene) -> io::Result<()> {
        let (screen, mut frame) = (screen(), Vec::new());
        queue!(frame, cursor::MoveTo(0, 0))?;
        scene.write(
            Screen {
                lines: screen.lines.saturating_sub(1),
                ..screen
            },
            self.look,
            &mut frame,
        )?;
        let space = if self.state == State::Paused {
            "play"
        } else {
            "pause"
        };
        let status = format!(
            "step {} of {}   space: {space}   n: step   q: quit",
            self.step, self.total
        );
        frame.extend(status.bytes().take(screen.columns - 1));
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }

    /// Shows `scene` for `delay`, or while paused until a key moves it on.
    fn show(&mut self, scene: &Scene, delay: Duration) -> io::Result<()> {
        let mut until = Instant::now() + delay;
        loop {
            self.draw(scene)?;
            while !event::poll(
                until
                    .saturating_duration_since(Instant::now())
                    .clamp(Duration::from_millis(1), SLOWEST),
            )? {
                if self.deferral.has_signal() {
                    self.state = State::Interrupted;
                }
                match self.state {
                    State::Paused => until = Instant::now() + SLOWEST,
                    State::Playing if Instant::now() < until => {}
                    _ => return Ok(()),
                }
            }
            let key = match event::read()? {
                Event::Key(key) if key.kind != KeyEventKind::Release => key,
                Event::Resize(..) => {
                    execute!(io::stdout(), Clear(ClearType::All))?;
                    continue;
                }
                _ => continue,
            };
            self.state = match key.code {
                KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                    State::Interrupted
                }
                KeyCode::Char('q') | KeyCode::Esc => State::Skipped,
                KeyCode::Char('n') | KeyCode::Right | KeyCode::Enter => State::Paused,
                KeyCode::Char(' ') if self.state == State::Paused => State::Playing,
                KeyCode::Char(' ') => {
                    self.state = State::Paused;
                    continue;
                }
                _ => continue,
            };
            return Ok(());
        }
    }
}
