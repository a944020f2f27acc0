//! The tables of `judge doctor`.

use judge_model::{Checkup, Examined, Result, message, text};

use super::catalogue::Locale;
use super::console::{self, BOLD, GREEN, Line, RED};

const GAP: usize = 2;
const LEAST_ABILITY_WIDTH: usize = 33;

pub fn print_checkup(locale: Locale, checkup: &Checkup) -> Result<()> {
    let heading = |title| Line::in_style(BOLD, locale.say(&title));
    let table = AbilityTable::fitting(checkup, locale);

    let mut lines = vec![heading(message!("DoctorText-Languages"))];
    lines.extend(checkup.languages.iter().map(|one| table.row(one)));

    lines.push(heading(message!("DoctorText-Diagnosis")));
    lines.extend(checkup.diagnosis.iter().map(|one| table.row(one)));

    lines.push(heading(message!("DoctorText-Protections")));
    lines.extend(checkup.protections.iter().map(|one| table.row(one)));
    if !checkup.has_sandbox {
        lines.push(Line::of("  ").then(locale.say(&message!("DoctorText-NoSandbox"))));
    } else if checkup.refuses_sources {
        lines.push(Line::of("  ").then(locale.say(&message!("DoctorText-SourcesRefused"))));
    }

    lines.push(heading(message!("DoctorText-Setup")));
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
        let statuses = locale.say_each(&[
            message!("DoctorText-Present"),
            message!("DoctorText-Missing"),
        ]);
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
            Ok(provision) => (GREEN, message!("DoctorText-Present"), locale.say(provision)),
            Err(shortfall) => (RED, message!("DoctorText-Missing"), locale.say(shortfall)),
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
    let setup = [
        (
            message!("SetupLabel-Workspace"),
            message!("SetupValue-Workspace", root = checkup.workspace),
        ),
        (
            message!("SetupLabel-Settings"),
            message!("SetupValue-Settings", files = checkup.settings),
        ),
        (
            message!("SetupLabel-Cache"),
            message!("SetupValue-Cache", folder = checkup.cache),
        ),
        (
            message!("SetupLabel-Workers"),
            message!("SetupValue-Workers", most = checkup.workers),
        ),
    ];
    let label_width = text::widest(setup.iter().map(|(label, _)| locale.say(label)));

    let mut rows = Vec::new();
    for (label, value) in &setup {
        let label = text::pad(&locale.say(label), label_width + GAP);
        rows.push(Line::of("  ").then(label).then(locale.say(value)));
    }
    rows
}
