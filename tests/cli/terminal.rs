//! The animation and the progress bar, in a pseudo-terminal.

use rexpect::session::{PtySession, spawn_command};

fn terminal(script: &str) -> PtySession {
    let mut command = std::process::Command::new("sh");
    command
        .args(["-c", script, env!("CARGO_BIN_EXE_mazesolve")])
        .env("TERM", "xterm");
    spawn_command(command, Some(20_000)).unwrap()
}

fn press(session: &mut PtySession, key: &str) {
    session.send(key).unwrap();
    session.flush().unwrap();
}

#[test]
fn the_animation_pauses_steps_and_ends_on_the_result() {
    let mut session = terminal(r#""$0" mazes/garden.txt --animate; echo "status $?""#);
    session.exp_string("step 1 of").unwrap();
    press(&mut session, " ");
    let paused = session
        .exp_regex(r"step \d+ of \d+   space: play")
        .unwrap()
        .1;
    let step: usize = paused.split(' ').nth(1).unwrap().parse().unwrap();
    press(&mut session, "n");
    session
        .exp_string(&format!("step {} of", step + 1))
        .unwrap();
    press(&mut session, "q");
    session.exp_string("solved: 100 steps").unwrap();
    session.exp_string("status 0").unwrap();
}

#[test]
fn a_signal_during_the_animation_gives_the_terminal_back() {
    for (signal, status) in [("TERM", 143), ("INT", 130)] {
        let mut session = terminal(
            r#"trap : INT; before=$(stty -g); sh -c 'echo "pid $$."; exec "$0" mazes/garden.txt --animate' "$0"
            echo "status $?"; test "$before" = "$(stty -g)" && echo restored"#,
        );
        let pid = session.exp_regex(r"pid \d+\.").unwrap().1;
        session.exp_string("step 1 of").unwrap();
        press(&mut session, " ");
        session.exp_string("space: play").unwrap();
        let kill = format!("kill -{signal} {}", &pid[4..pid.len() - 1]);
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        session.exp_string("\x1b[?1049l").unwrap();
        session.exp_string(&format!("status {status}")).unwrap();
        session.exp_string("restored").unwrap();
    }
}

#[test]
fn slow_input_shows_a_bar_that_makes_way_for_the_answer() {
    let mut session = terminal(
        r#"stty cols 80 rows 24; (echo S..; read key </dev/tty; echo ..E) | "$0" --format verdict"#,
    );
    session.exp_string("reading (4 B read)").unwrap();
    press(&mut session, "\n");
    session.exp_string("\x1b[2Ksolved: 3 steps").unwrap();
}
