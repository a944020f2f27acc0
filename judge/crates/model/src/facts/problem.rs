//! What a problem is, and what its programs are for.

use super::{Quoted, facts};

facts! {
    /// The form that a problem was read from.
    #[derive(Default)]
    pub enum Format {
        ProblemToml,
        #[default]
        FolderOfCases,
        KattisLegacy,
        Kattis2025,
        Polygon,
        Hydro,
        Luogu,
        Hustoj,
        CargoCompete,
        BesideSource,
        Lemon,
        Uoj,
        Cms,
        LibraryChecker,
        /// One that a later judge named in a stored report.
        Quoted(Quoted),
    }

    /// What a program does for a problem.
    #[derive(Copy, Eq, Hash, Default)]
    pub enum Role {
        #[default]
        Solution,
        Checker,
        Interactor,
        Generator,
        Validator,
        Reference,
        Visualizer,
    }
}

impl Format {
    pub const ALL: [Self; 14] = [
        Self::ProblemToml,
        Self::FolderOfCases,
        Self::KattisLegacy,
        Self::Kattis2025,
        Self::Polygon,
        Self::Hydro,
        Self::Luogu,
        Self::Hustoj,
        Self::CargoCompete,
        Self::BesideSource,
        Self::Lemon,
        Self::Uoj,
        Self::Cms,
        Self::LibraryChecker,
    ];

    /// Its name in a JSON report, which never changes.
    pub fn stored_name(&self) -> &str {
        match self {
            Self::Lemon => "LemonLime contest",
            Self::Uoj => "UOJ data",
            Self::Cms => "CMS task",
            Self::LibraryChecker => "Library Checker problem",
            Self::ProblemToml => "problem.toml",
            Self::FolderOfCases => "folder of cases",
            Self::KattisLegacy => "Kattis package (legacy)",
            Self::Kattis2025 => "Kattis package (2025-09)",
            Self::Polygon => "Polygon package",
            Self::Hydro => "Hydro data",
            Self::Luogu => "Luogu data",
            Self::Hustoj => "HUSTOJ data",
            Self::CargoCompete => "cargo-compete suite",
            Self::BesideSource => "cases beside the source",
            Self::Quoted(Quoted::Words { words }) => words,
        }
    }

    /// Whether it is this judge's, and no other judge's.
    pub fn is_own(&self) -> bool {
        matches!(
            self,
            Self::ProblemToml | Self::FolderOfCases | Self::BesideSource
        )
    }
}

impl Role {
    /// Those that give verdicts.
    pub const JUDGES: &[Self] = &[Self::Interactor, Self::Checker];
    /// All that come with a problem.
    pub const TOOLS: &[Self] = &[
        Self::Interactor,
        Self::Checker,
        Self::Generator,
        Self::Reference,
        Self::Visualizer,
        Self::Validator,
    ];
}
