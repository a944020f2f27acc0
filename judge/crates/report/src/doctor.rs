//! The tables of `judge doctor`.

use std::path::PathBuf;

use judge_model::{Checkup, Examined, Result, facts, text};

use super::catalogue::Locale;
use super::console::{self, BOLD, GREEN, Line, RED};

const GAP: usize = 2;
const LEAST_ABILITY_WIDTH: usize = 33;

facts! {
    enum DoctorText {
        Languages,
        Diagnosis,
        Protections,
        Setup,
        Present,
        Missing,
        SourcesRefused,
        NoSandbox,
    }

    enum SetupLabel {
        Workspace,
        Settings,
        Cache,
        Workers,
    }

    enum SetupValue {
        Workspace { root: Option<PathBuf> },
        Settings { files: Vec<PathBuf> },
        Cache { folder: PathBuf },
        Workers { most: usize },
    }
}

pub fn print_checkup(locale: Locale, checkup: &Checkup) -> Result<()> {
    let heading = |title| Line::in_style(BOLD, locale.say(&title));
    let table = AbilityTable::fitting(checkup, locale);

    let mut lines = vec![heading(DoctorText::Languages)];
    lines.extend(checkup.languages.iter().map(|one| table.row(one)));

    lines.push(heading(DoctorText::Diagnosis));
    lines.extend(checkup.diagnosis.iter().map(|one| table.row(one)));

    lines.push(heading(DoctorText::Protections));
    lines.extend(checkup.protections.iter().map(|one| table.row(one)));
    if !checkup.has_sandbox {
        lines.push(Line::of("  ").then(locale.say(&DoctorText::NoSandbox)));
    } else if checkup.refuses_sources {
        lines.push(Line::of("  ").then(locale.say(&DoctorText::SourcesRefused)));
    }

    lines.push(heading(DoctorText::Setup));
    lines.extend(setup_rows(checkup, locale));
    console::print(lines)
}

/// Languages and protections share their columns.
struct AbilityTable {
    locale: Locale,
    status_width: usize,
    ability_width: usize,
}

impl AbilityTable {
    fn fitting(checkup: &Checkup, locale: Locale) -> Self {
        let statuses = locale.say_each(&[DoctorText::Present, DoctorText::Missing]);
        let examined = checkup.languages.iter().chain(&checkup.protections);
        let examined = examined.chain(&checkup.diagnosis);
        let abilities = examined.map(|one| locale.say(&one.ability));
        Self {
            locale,
            status_width: text::widest(statuses),
            ability_width: text::widest(abilities).max(LEAST_ABILITY_WIDTH),
        }
    }

    fn row(&self, examined: &Examined) -> Line {
        let locale = self.locale;
        let (style, status, detail) = match &examined.state {
            Ok(provision) => (GREEN, DoctorText::Present, locale.say(provision)),
            Err(shortfall) => (RED, DoctorText::Missing, locale.say(shortfall)),
        };
        let status = text::pad(&locale.say(&status), self.status_width + GAP);
        let ability = text::pad(&locale.say(&examined.ability), self.ability_width + GAP);
        Line::of("  ")
            .styled(style, status)
            .then(ability)
            .then(detail)
    }
}

fn setup_rows(checkup: &Checkup, locale: Locale) -> Vec<Line> {
    let root = checkup.workspace.clone();
    let files = checkup.settings.clone();
    let folder = checkup.cache.clone();
    let most = checkup.workers;
    let setup = [
        (SetupLabel::Workspace, SetupValue::Workspace { root }),
        (SetupLabel::Settings, SetupValue::Settings { files }),
        (SetupLabel::Cache, SetupValue::Cache { folder }),
        (SetupLabel::Workers, SetupValue::Workers { most }),
    ];
    let label_width = text::widest(setup.iter().map(|(label, _)| locale.say(label)));

    let mut rows = Vec::new();
    for (label, value) in &setup {
        let label = text::pad(&locale.say(label), label_width + GAP);
        rows.push(Line::of("  ").then(label).then(locale.say(value)));
    }
    rows
}
