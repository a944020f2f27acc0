//! `judge merge`: joins the reports of a run's shards into the report of the whole run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use judge_model::{
    CaseResult, Error, Events, Exit, Listing, MIB, Member, Outcome, Report, ReportKind, Result,
    ShardOfOutcome, ShardOfRun, Summary, Verdict, message,
};
use judge_os::files;
use judge_report::{self as report, Outputs};

use crate::request;
use crate::request::flags::OutputArgs;

const LARGEST_REPORT: u64 = 1024 * MIB;
const MOST_CASES: usize = 2_000_000;
const MOST_MISSING_COUNTED: usize = 1000;
const MOST_MISSING_NAMED: usize = 8;

#[derive(clap::Args)]
pub struct Request {
    #[arg(value_name = "REPORT.json", required = true)]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    xlsx: Option<PathBuf>,
}

impl Request {
    pub fn outputs(&self) -> Outputs {
        Outputs {
            xlsx: self.xlsx.clone(),
            ..self.output.outputs(&self.junit, &self.csv)
        }
    }
}

pub fn execute(request: &Request, events: &Events) -> Result<Exit> {
    let (report, outputs) = (merged(&request.reports)?, &request.outputs());
    if (outputs.csv.is_some() || outputs.xlsx.is_some())
        && report.summary.command != ReportKind::Grade
    {
        return Err(Error::usage(message!("CommandError-SheetWithoutClass")));
    }
    let coverage = request::Coverage {
        students: report
            .results
            .iter()
            .flat_map(|it| it.student.as_deref())
            .collect(),
        problems: report.results.iter().map(|it| &*it.problem).collect(),
        is_whole_class: report.summary.command == ReportKind::Grade,
    };
    request::check_reports(outputs, &coverage)?;
    let exit = report.summary.exit();
    for event in report.into_events() {
        events.send(event);
    }
    Ok(exit)
}

struct Shard<'a> {
    path: &'a Path,
    place: ShardOfRun,
    report: Report,
}

impl Shard<'_> {
    fn is_of_same_run(&self, other: &Self) -> bool {
        self.report.summary.command == other.report.summary.command
            && self.place.count == other.place.count
            && self.place.fingerprint == other.place.fingerprint
    }
}

/// One report of a whole run is passed through, so that it can be shown in another format.
fn merged(paths: &[PathBuf]) -> Result<Report> {
    let mut shards = BTreeMap::new();
    for path in paths {
        let report = read(path)?;
        match report.summary.partition.clone() {
            Some(place) => add_shard(
                &mut shards,
                Shard {
                    path,
                    place,
                    report,
                },
            )?,
            None if paths.len() == 1 => return Ok(report),
            None => return Err(Error::bad_file(path, message!("ReportFault-NotAShard"))),
        }
    }
    let Some(first) = shards.values().next() else {
        return Err(Error::usage(message!("ReportFault-NoReports")));
    };
    require_all(&shards, first.place.count)?;
    let damaged = Error::bad_file(first.path, message!("ReportFault-Damaged"));
    join_shards(shards.into_values().collect()).ok_or(damaged)
}

fn read(path: &Path) -> Result<Report> {
    let text = files::read_text(path, LARGEST_REPORT)?;
    let report = report::read_report(&text).map_err(|fault| Error::bad_file(path, fault))?;
    if report.summary.interrupted {
        return Err(Error::bad_file(path, message!("ReportFault-Interrupted")));
    }
    Ok(report)
}

fn add_shard<'a>(shards: &mut BTreeMap<usize, Shard<'a>>, shard: Shard<'a>) -> Result<()> {
    let ShardOfRun { index, count, .. } = shard.place;
    if let Some(first) = shards.values().next()
        && !first.is_of_same_run(&shard)
    {
        return Err(Error::bad_file(
            shard.path,
            message!("ReportFault-OtherRun", first = first.path),
        ));
    }
    if let Some(other) = shards.get(&index) {
        return Err(Error::bad_file(
            shard.path,
            message!(
                "ReportFault-RepeatedShard",
                index,
                count,
                other = other.path
            ),
        ));
    }
    shards.insert(index, shard);
    Ok(())
}

fn require_all(shards: &BTreeMap<usize, Shard>, count: usize) -> Result<()> {
    let absent = (1..=count).filter(|index| !shards.contains_key(index));
    let names: Vec<String> = absent
        .take(MOST_MISSING_COUNTED)
        .map(|index| format!("{index}/{count}"))
        .collect();
    if names.is_empty() {
        return Ok(());
    }
    let missing = Listing::of(&names, MOST_MISSING_NAMED);
    Err(Error::usage(message!(
        "ReportFault-MissingShards",
        missing,
        count
    )))
}

/// One shard's part of an outcome.
struct Part {
    place: ShardOfOutcome,
    outcome: Outcome,
}

/// None, if the shards do not add up.
fn join_shards(shards: Vec<Shard>) -> Option<Report> {
    let first = shards.first()?;
    let (command, expected) = (first.report.summary.command, first.place.results);
    let remarks = first.report.confirmations().chain(first.report.warnings());
    let remarks = remarks.cloned().collect();
    let class = first.report.class.clone();
    let reused = shards
        .iter()
        .filter_map(|shard| shard.report.summary.reused);
    let reused = reused.reduce(usize::saturating_add);

    let mut parts: BTreeMap<usize, Vec<Part>> = BTreeMap::new();
    for mut outcome in shards.into_iter().flat_map(|shard| shard.report.results) {
        let place = *outcome.shard.take()?;
        parts
            .entry(place.position)
            .or_default()
            .push(Part { place, outcome });
    }
    if parts.len() != expected {
        return None;
    }
    let results: Vec<Outcome> = parts.into_values().map(join_parts).collect::<Option<_>>()?;
    let summary = Summary {
        command,
        verdict: Verdict::of_all(results.iter().map(|outcome| outcome.verdict)),
        results: results.len(),
        reused,
        ..Summary::default()
    };
    Some(Report {
        summary,
        remarks,
        results,
        class,
        ..Report::default()
    })
}

fn join_parts(mut parts: Vec<Part>) -> Option<Outcome> {
    let mut placed: Vec<(usize, CaseResult)> = Vec::new();
    for Part { place, outcome } in &mut parts {
        if place.case_positions.len() != outcome.cases.len() {
            return None;
        }
        placed.extend(
            place
                .case_positions
                .iter()
                .copied()
                .zip(outcome.cases.drain(..)),
        );
    }
    placed.sort_by_key(|(position, _)| *position);
    let (positions, cases): (Vec<usize>, Vec<CaseResult>) = placed.into_iter().unzip();
    // A build that failed on one machine decides the outcome.
    let Part { place, mut outcome } = parts.into_iter().min_by_key(|part| {
        (
            part.outcome.unjudged.is_none(),
            part.outcome.verdict != Verdict::JudgeError,
        )
    })?;
    let has_every_case = positions.iter().copied().eq(0..place.case_count);
    let had_none_to_run = positions.is_empty() && outcome.unjudged.is_some();
    if !(has_every_case || had_none_to_run) || !is_sound(&place) {
        return None;
    }
    outcome.cases = cases;
    outcome.settle(place.scoring.as_ref(), &positions, place.case_count);
    Some(outcome)
}

/// Whether its subtasks name only cases that there are, and those are not too many.
fn is_sound(place: &ShardOfOutcome) -> bool {
    let is_in_range = |member: &Member| match member {
        Member::Case {
            position: Some(position),
            ..
        } => *position < place.case_count,
        _ => true,
    };
    let groups = place.scoring.iter().flat_map(|root| root.groups());
    place.case_count <= MOST_CASES && groups.flat_map(|group| &group.members).all(is_in_range)
}
