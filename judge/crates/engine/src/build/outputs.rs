//! Makes a stand-in for a program of the outputs that are handed in for an output-only problem.

use std::path::Path;
use std::sync::Arc;

use judge_formats::load;
use judge_model::{Error, Outputs, Program, Rejection, Result, Trouble, text};
use judge_os::digest::Digest;
use judge_os::files;

use super::{BuildRequest, Builder, Built};

/// No problem has more cases.
const MOST_FILES: usize = 2_000_000;

impl Builder {
    /// A single source is still built and run, as a reference must be.
    pub(super) fn holds_outputs(&self, path: &Path, request: &BuildRequest) -> bool {
        request.takes_outputs && (path.is_dir() || !self.is_source(path))
    }

    pub(super) fn handed_in(&self, path: &Path) -> Result<Built> {
        let mut outputs = Outputs::default();
        if path.is_dir() {
            add_folder(path, &mut outputs)?;
        } else if files::extension(path) == "zip" {
            let scratch = files::scratch_folder()?;
            text::show_as(scratch.path(), path);
            match load::unpack(path, scratch.path(), &self.cancel) {
                // A zip that we may not read is not the fault of whoever handed it in.
                Err(error) if matches!(error.in_file(), Some(Trouble::BadArchive(_))) => {
                    return Ok(Err(Rejection::UnreadableOutputs { error }.into()));
                }
                other => other?,
            }
            add_folder(scratch.path(), &mut outputs)?;
            outputs._scratch = Some(scratch);
        } else {
            let name = files::file_name(path).to_lowercase();
            outputs.files.insert(name, path.to_owned());
            outputs.is_single = true;
        }

        let mut digest = Digest::default();
        digest.add_value(outputs.is_single);
        for (name, file) in &outputs.files {
            digest.add(name).add_file(file);
        }
        Ok(Ok(Arc::new(Program {
            argv: vec![path.into()],
            own_files: outputs.files.values().cloned().collect(),
            key: digest.finish(),
            outputs: Some(Arc::new(outputs)),
            ..Program::default()
        })))
    }
}

/// Links are left out, since one could lead to the expected output.
fn add_folder(folder: &Path, outputs: &mut Outputs) -> Result<()> {
    let entries = walkdir::WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name();
    for entry in entries.into_iter().take(MOST_FILES) {
        let entry = entry.map_err(|error| Error::unreadable(folder, &error.into()))?;
        let below = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        let parts: Vec<String> = below.iter().map(text::name_of).collect();
        if entry.file_type().is_file() && !parts.iter().any(|part| files::is_litter(part)) {
            let name = parts.join("/").to_lowercase();
            outputs.files.insert(name, entry.into_path());
        }
    }
    Ok(())
}
