//! `bits/stdc++.h` belongs to GCC's library, so Clang with libc++ gets one of ours.

use std::fs;
use std::path::Path;

use judge_model::{Action, IoContext, Result};
use judge_os::files;

use super::plan::BuildPlan;

/// In the build's folder. It is searched last, so a library's own header wins.
pub const FOLDER: &str = ".judge-include";
pub const ALL_HEADERS: &str = include_str!("all_headers.hpp");

impl BuildPlan<'_> {
    pub fn write_stand_ins(&self, build_folder: &Path) -> Result<()> {
        if !self.uses_clang() {
            return Ok(());
        }
        let path = build_folder.join(FOLDER).join("bits").join("stdc++.h");
        files::create_folder(files::parent(&path))?;
        fs::write(&path, ALL_HEADERS).during(Action::Write, &path)
    }
}
