//! What `judge doctor` finds out about this machine.

use std::path::PathBuf;

use super::*;

pub struct Checkup {
    pub languages: Vec<Examined>,
    pub diagnosis: Vec<Examined>,
    pub protections: Vec<Examined>,
    /// The judge has one for this kind of system.
    pub has_sandbox: bool,
    pub refuses_sources: bool,
    pub workspace: Option<PathBuf>,
    pub settings: Vec<PathBuf>,
    pub cache: PathBuf,
    pub workers: usize,
}

/// One thing that the machine has or lacks.
pub struct Examined {
    pub ability: Ability,
    pub state: Result<Provision, Shortfall>,
}

facts! {
    pub enum Ability {
        /// `extensions` is written like `.cpp .cc`.
        Language { name: String, extensions: String },
        Protection(Protected),
        StartingSandbox,
        CheckedBuild { language: String },
        Sampling,
    }

    /// What gives the machine an ability.
    pub enum Provision {
        Tool { executable: PathBuf, version: String },
        NoToolNeeded,
        Protection(ProtectionMeans),
        ShellRan,
        CaughtOverflow,
    }

    /// Why the machine lacks an ability, and the remedy.
    pub enum Shortfall {
        Tool(Unavailable),
        Protection(ProtectionGap),
        Error(Error),
        ShellFailed { ending: String },
        Unbuilt(Unbuilt),
        MissedOverflow,
        NoSampler,
    }
}
