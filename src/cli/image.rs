//! The file that `--image` writes.

use std::fs::File;
use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use mazesolve::Search;
use mazesolve::render::{Film, Gif, Report, Scene, printable};
use same_file::Handle;

use super::input::Input;

use super::signals::Deferral;

#[derive(PartialEq)]
enum Kind {
    Png,
    Svg,
    Gif,
}

pub struct Image {
    path: PathBuf,
    kind: Kind,
}

impl Image {
    pub fn new(path: &Path, input: &Input) -> Result<Self> {
        let name = printable(&path.to_string_lossy()).into_owned();
        let kind = match path
            .extension()
            .map(|it| it.to_string_lossy().to_lowercase())
            .as_deref()
        {
            Some("png") => Kind::Png,
            Some("svg") => Kind::Svg,
            Some("gif") => Kind::Gif,
            _ => bail!("{name}: the name for --image must end in .png, .svg or .gif"),
        };
        if let Ok(existing) = path.metadata() {
            ensure!(
                existing.is_file(),
                "{name}: --image cannot replace this, since it is not an ordinary file"
            );
            ensure!(
                !existing.permissions().readonly()
                    && File::options().append(true).open(path).is_ok(),
                "{name}: --image will not replace a file that is read-only for you"
            );
            let source = match input {
                Input::File(source) if input.size().is_some() => Handle::from_path(source),
                _ => Handle::stdin(),
            };
            let is_input = source
                .is_ok_and(|source| Handle::from_path(path).is_ok_and(|target| target == source));
            ensure!(
                !is_input,
                "{name}: --image would replace the maze itself; choose another name"
            );
        }
        // Through a symbolic link, replace the file and keep the link.
        Ok(Self {
            path: destination(path)
                .with_context(|| format!("{name}: this link leads round in a circle"))?,
            kind,
        })
    }

    pub fn write(&self, report: Report, search: Search) -> Result<()> {
        let draw = |out: &mut dyn Write| match self.kind {
            Kind::Png => report.write_png(out),
            Kind::Svg => report.write_svg(out),
            Kind::Gif => {
                let mut gif = Gif::new(report, out)?;
                mazesolve::watch(
                    report.maze,
                    search,
                    &mut Film::new(report.maze, |scene| gif.add(scene)),
                );
                gif.finish()
            }
        };
        self.save(draw)
    }

    pub fn is_moving(&self) -> bool {
        self.kind == Kind::Gif
    }

    /// Draws a scene that has no search to play.
    pub fn write_still(&self, scene: &Scene, name: &str, caption: &str) -> Result<()> {
        self.save(|out| match self.kind {
            Kind::Svg => scene.write_svg(name, caption, out),
            _ => scene.write_png(out),
        })
    }

    fn save(&self, draw: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.replace(draw)
            .with_context(|| format!("cannot write {}", printable(&self.path.to_string_lossy())))
    }

    /// Replaces the file only once the new one is whole.
    fn replace(&self, draw: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        // In memory first, so that nothing is on disk for a signal or an abort to leave behind.
        let mut bytes = Vec::new();
        draw(&mut bytes)?;
        let _deferral = Deferral::begin();
        let folder = self.path.parent().unwrap_or(Path::new("."));
        // Created like any other file, since a temporary one is private by default.
        let mut file = tempfile::Builder::new()
            .prefix(".mazesolve")
            .make_in(folder, |path| File::create_new(path))?;
        if let Ok(existing) = self.path.metadata() {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.write_all(&bytes)?;
        file.persist(&self.path).map_err(|failure| failure.error)?;
        Ok(())
    }
}

/// Where `path` leads through symbolic links, whether or not a file is there yet. `None` for a loop.
fn destination(path: &Path) -> Option<PathBuf> {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    iter::successors(Some(path.into()), follow)
        .take(MOST_LINKS)
        .find(|it| !it.is_symlink())
}
