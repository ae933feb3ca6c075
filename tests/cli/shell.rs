//! What takes a shell: pipes, redirection, and the examples in the documentation.

use std::path::Path;
use std::{env, fs};

use assert_cmd::Command;

use crate::{Run, finish};

/// A folder with a copy of `mazes`, so that examples can write files.
fn workspace() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("mazes")).unwrap();
    for maze in fs::read_dir("mazes")
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        fs::copy(&maze, folder.path().join(&maze)).unwrap();
    }
    folder
}

fn shell(folder: &Path, script: &str) -> Run {
    let binary = Path::new(env!("CARGO_BIN_EXE_mazesolve")).parent().unwrap();
    let path = format!("{}:{}", binary.display(), env::var("PATH").unwrap());
    finish(
        Command::new("sh")
            .args(["-c", script])
            .current_dir(folder)
            .env("PATH", path)
            .env_remove("CLICOLOR_FORCE"),
    )
}

/// In a `console` block, a line that begins with `$` is run, and must print the lines below it.
#[test]
fn the_documented_examples_print_what_they_show() {
    let pages = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut count = 0;
    for page in pages
        .chain(["README.md".into()])
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
    {
        let (text, folder) = (fs::read_to_string(&page).unwrap(), workspace());
        for block in text.split("```console").skip(1) {
            for example in block.split("\n```").next().unwrap().split("\n$ ").skip(1) {
                let (script, shown) = example.split_once('\n').unwrap_or((example, ""));
                let printed = shell(folder.path(), &format!("exec 2>&1; {script}")).out;
                assert_eq!(
                    printed.trim_end(),
                    shown.trim_end(),
                    "{}: {script}",
                    page.display()
                );
                count += 1;
            }
        }
    }
    assert!(count > 10);
}

#[test]
fn the_readme_picture_is_what_the_product_draws() {
    let folder = workspace();
    shell(
        folder.path(),
        "mazesolve -q mazes/garden.txt --image garden.svg",
    )
    .prints(0, "");
    assert_eq!(
        fs::read(folder.path().join("garden.svg")).unwrap(),
        fs::read("docs/garden.svg").unwrap()
    );
}

#[test]
fn a_closed_pipe_is_silent_and_keeps_the_status() {
    for (end, status) in [("0", "0\n"), ("1", "1\n")] {
        let maze = format!("(yes 0000 | head -n 200000; echo {end}{end}{end}{end}; echo 0000)");
        let script = format!(
            "({maze} | mazesolve --start 0,0 --end bottom-left; echo $? >status) | head -c 1 >/dev/null; cat status"
        );
        shell(workspace().path(), &script).prints(0, status);
    }
}

#[test]
fn redirected_input_is_not_replaced_by_the_image() {
    let script =
        "mazesolve -q mazes/map.txt --image maze.png && mazesolve --image maze.png <maze.png";
    shell(workspace().path(), script).refuses(&["replace the maze"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_and_endless_input_are_no_answer() {
    let folder = workspace();
    for args in ["mazes/map.txt", "mazes/map.txt -f json", "--help", "--man"] {
        shell(folder.path(), &format!("mazesolve {args} >/dev/full")).refuses(&["cannot write"]);
    }
    shell(folder.path(), "ulimit -v 2000000; mazesolve /dev/zero").refuses(&["not text"]);
    shell(folder.path(), "ulimit -v 2000000; yes '0 0' | mazesolve").refuses(&["too large"]);
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_no_answer() {
    let script = "yes $(printf %04000d 0) | head -n 9000 >room; ulimit -v 120000
        mazesolve room --start 0,0 --distances --format npy >/dev/null";
    shell(workspace().path(), script).refuses(&["memory"]);
}

#[test]
fn an_image_is_written_through_a_link_to_nothing_yet() {
    let script = "mkdir out; ln -s b.png out/a.png; ln -s out/a.png c.png; mazesolve -q mazes/map.txt --image c.png
        test -L c.png && test -L out/a.png && test -s out/b.png && ls -A out";
    shell(workspace().path(), script).prints(0, "a.png\nb.png\n");
    shell(
        workspace().path(),
        "ln -s a.png a.png; mazesolve mazes/map.txt --image a.png",
    )
    .refuses(&["circle"]);
}

#[test]
fn a_signal_during_drawing_leaves_no_file() {
    let script = "yes $(printf %01200d 0) | head -n 1200 >room; mkdir out
        mazesolve -q room --start 0,0 --end bottom-right --image out/a.gif & sleep 0.2; kill $!; wait; ls -A out | grep -v '^a.gif$'";
    assert_eq!(shell(workspace().path(), script).out, "");
}

#[test]
fn no_attribute_of_a_large_svg_is_too_long_for_libxml2() {
    let (folder, mut rng) = (workspace(), fastrand::Rng::with_seed(1));
    let noise: String = (0..2048 * 1100)
        .map(|i| if i % 2048 == 2047 { '\n' } else { rng.digit(2) })
        .collect();
    fs::write(folder.path().join("noise"), format!("0{}", &noise[1..])).unwrap();
    shell(
        folder.path(),
        "mazesolve -q noise --start 0,0 --end 0,0 --image a.svg",
    )
    .prints(0, "");
    // A part of a million pixels cannot reach the limit, whatever is in it.
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    let parts = svg
        .lines()
        .filter(|line| line.starts_with("<image ") && line.ends_with(&" ".repeat(4096)));
    assert_eq!(parts.count(), 3);
}

#[test]
fn completions_and_the_manual_suit_their_readers() {
    let text = |args| crate::run(args).out;
    assert!(text("--completions zsh").contains("'*:files"));
    assert!(
        text("--completions bash")
            .split("--image)")
            .nth(1)
            .unwrap()
            .split(";;")
            .next()
            .unwrap()
            .contains("-o filenames")
    );
    let manual = text("--man");
    assert!(manual.contains(".SH \"EXIT STATUS\"") && !manual.contains("EXTRA"));
}

#[test]
fn endless_input_ends_when_the_reader_has_gone() {
    for (input, args) in [
        ("yes 'S0E\n'", "--split"),
        ("yes '2,0 2,1'", "mazes/map.txt --queries -"),
    ] {
        let script = format!(
            "({input} 2>/dev/null | mazesolve {args}; echo $? >status) | head -1 >/dev/null; cat status"
        );
        shell(workspace().path(), &script).prints(0, "2\n");
    }
}

#[test]
fn a_name_that_a_terminal_would_obey_stays_text() {
    let (folder, name) = (workspace(), "a\u{7f}\u{9b}\u{202e}\u{2028}b");
    for maze in [r#"{"id":"NAME","maze":["S.E"]}"#, "S?\n.\n"] {
        fs::write(folder.path().join(name), maze.replace("NAME", name)).unwrap();
        let run = shell(
            folder.path(),
            &format!("mazesolve {name} --split --format json"),
        );
        assert!(
            !(run.out.clone() + &run.err).contains(|c| c > '~'),
            "{run:?}"
        );
        assert!(run.json()["source"].as_str().unwrap().starts_with(name));
    }
    let script = format!("echo S.E >{name}; mazesolve -q {name} --image a.svg; cat a.svg");
    assert!(
        shell(folder.path(), &script)
            .out
            .contains(r"<title>a\u{7f}\u{9b}\u{202e}\u{2028}b: ")
    );
}
