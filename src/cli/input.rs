//! Where a maze comes from.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

#[derive(PartialEq)]
pub enum Input {
    Stdin,
    File(PathBuf),
}

impl From<PathBuf> for Input {
    fn from(path: PathBuf) -> Self {
        if path.as_os_str() == "-" {
            Self::Stdin
        } else {
            Self::File(path)
        }
    }
}

impl Input {
    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".into(),
            Self::File(path) => path.to_string_lossy().into(),
        }
    }

    pub fn open(&self) -> io::Result<Box<dyn Read>> {
        match self {
            Self::Stdin => Ok(Box::new(io::stdin().lock())),
            Self::File(path) => Ok(Box::new(File::open(path)?)),
        }
    }

    /// Whether a read may have to wait for whoever writes it, as in a pipe.
    pub fn may_wait(&self) -> bool {
        let metadata = match self {
            Self::Stdin => same_file::Handle::stdin().and_then(|it| it.as_file().metadata()),
            Self::File(path) => path.metadata(),
        };
        !metadata.is_ok_and(|it| it.is_file())
    }

    /// The size, if this is an ordinary file, which can be read twice.
    pub fn size(&self) -> Option<u64> {
        let Self::File(path) = self else { return None };
        path.metadata()
            .ok()
            .filter(|metadata| metadata.is_file())
            .map(|metadata| metadata.len())
    }
}
