//! Room for what is unpacked or copied. It lasts until the class is graded.

use std::fs;
use std::path::{Path, PathBuf};

use judge_formats::load::{self, Allowance};
use judge_model::{Action, IoContext, Result, text};
use judge_os::files;
use judge_os::sys::Cancel;
use tempfile::TempDir;

pub struct Scratch {
    cancel: Cancel,
    /// Made on first use.
    root: Option<TempDir>,
    folder_count: usize,
    /// All zips of a class share it, however they are nested.
    allowance: Allowance,
}

impl Scratch {
    pub fn new(cancel: &Cancel) -> Self {
        Self {
            cancel: cancel.clone(),
            root: None,
            folder_count: 0,
            allowance: Allowance::default(),
        }
    }

    fn new_folder(&mut self) -> Result<PathBuf> {
        let root = match self.root.take() {
            Some(root) => root,
            None => files::scratch_folder()?,
        };
        self.folder_count += 1;
        let folder = root.path().join(self.folder_count.to_string());
        self.root = Some(root);
        files::create_folder(&folder)?;
        Ok(folder)
    }

    /// Returns the folder with its content, which reports call by the zip's name.
    pub fn unpack(&mut self, zip: &Path) -> Result<PathBuf> {
        let folder = self.new_folder()?;
        text::show_as(&folder, Path::new(&text::shown(zip)));
        load::unpack_within(&mut self.allowance, zip, &folder, &self.cancel)?;
        Ok(folder)
    }

    /// Copies files into one new folder, each under the name beside it. Reports keep their own names.
    pub fn gather(&mut self, named: &[(&Path, &str)]) -> Result<PathBuf> {
        let folder = self.new_folder()?;
        for &(original, name) in named {
            let copy = folder.join(name);
            fs::copy(original, &copy).during(Action::Read, original)?;
            text::show_as(&copy, Path::new(&text::shown(original)));
        }
        Ok(folder)
    }
}
