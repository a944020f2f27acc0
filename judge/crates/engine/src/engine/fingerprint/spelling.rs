//! The text that stands for each setting in a fingerprint.
//!
//! It looks like `Debug` text, but is a stored format: when a type or a field of the model is
//! renamed, the words here stay. Only types of the standard library may be written with `{:?}`.

use judge_model::{
    Aggregate, Checker, Comparison, Dialect, Group, Layout, Limits, Marks, Member, Passes,
    PointScale, Problem, Protocol, Rules, ScoreFiles, Tolerance,
};

pub fn scoring(root: Option<&Group>) -> String {
    optional(root.map(group))
}

pub fn rules(rules: &Rules) -> String {
    format!(
        "({}, {}, {}, {}, {:?})",
        rules.limits.memory,
        rules.limits.output,
        rules.one_output_limit,
        comparison(rules.comparison),
        rules.program_args,
    )
}

pub fn task(problem: &Problem, rules: &Rules) -> String {
    let mut factors = Vec::new();
    for (language, (time, memory)) in &problem.language_factors {
        factors.push(format!("{language:?}: ({time:?}, {memory:?})"));
    }
    format!(
        "({:?}, {:?}, {{{}}}, {})",
        rules.task.input_file(),
        rules.task.output_file(),
        factors.join(", "),
        rules.task.is_interactive(),
    )
}

pub fn checker(checker: &Checker, worth: Option<f64>) -> String {
    let worth = match checker.protocol {
        Protocol::Testlib(PointScale::Points) | Protocol::Worded(_) | Protocol::Lemon => worth,
        _ => None,
    };
    format!(
        "({}, {:?}, {}, {worth:?})",
        protocol(checker.protocol),
        checker.args,
        limits(checker.limits),
    )
}

fn optional(text: Option<String>) -> String {
    match text {
        Some(text) => format!("Some({text})"),
        None => "None".into(),
    }
}

fn group(group: &Group) -> String {
    let members: Vec<String> = group.members.iter().map(member).collect();
    let aggregate = match group.aggregate {
        Aggregate::Sum => "Sum",
        Aggregate::Min => "Min",
        Aggregate::Max => "Max",
        Aggregate::Average => "Average",
    };
    let passes = match group.passes {
        Passes::All => "All",
        Passes::Any => "Any",
        Passes::Always => "Always",
    };
    format!(
        "Group {{ name: {:?}, members: [{}], aggregate: {aggregate}, max_score: {:?}, \
         requires: {:?}, passes: {passes}, stops_at_failure: {}, all_or_nothing: {} }}",
        group.name,
        members.join(", "),
        group.max_score,
        group.requires,
        group.stops_at_failure,
        group.all_or_nothing,
    )
}

fn member(member: &Member) -> String {
    match member {
        Member::Group(inner) => format!("Group({})", group(inner)),
        Member::Case {
            position,
            worth,
            consolation,
        } => format!(
            "Case {{ position: {position:?}, worth: {worth:?}, consolation: {consolation:?} }}"
        ),
    }
}

fn comparison(comparison: Comparison) -> String {
    let layout = match comparison.layout {
        Layout::Exact => "Exact",
        Layout::LineEnds => "LineEnds",
        Layout::LineEndsAndTail => "LineEndsAndTail",
        Layout::Lines => "Lines",
        Layout::LineTokens => "LineTokens",
        Layout::Tokens => "Tokens",
        Layout::UnorderedLines => "UnorderedLines",
        Layout::UnorderedTokens => "UnorderedTokens",
    };
    let marks = match comparison.marks {
        Marks::Kept => "Kept",
        Marks::Expected => "Expected",
        Marks::Both => "Both",
    };
    format!(
        "Comparison {{ layout: {layout}, tolerance: {}, ignore_case: {}, marks: {marks}, \
         blanks_only: {} }}",
        optional(comparison.tolerance.map(tolerance)),
        comparison.ignore_case,
        comparison.blanks_only,
    )
}

fn tolerance(tolerance: Tolerance) -> String {
    format!(
        "Tolerance {{ absolute: {:?}, relative: {:?}, relative_to_output: {} }}",
        tolerance.absolute, tolerance.relative, tolerance.relative_to_output,
    )
}

fn limits(limits: Limits) -> String {
    format!(
        "Limits {{ time: {:?}, memory: {}, output: {} }}",
        limits.time, limits.memory, limits.output,
    )
}

fn protocol(protocol: Protocol) -> &'static str {
    match protocol {
        Protocol::Testlib(PointScale::Fraction) => "Testlib(Fraction)",
        Protocol::Worded(Dialect::Hydro) => "Testlib(FractionOrPercent)",
        Protocol::Testlib(PointScale::Percent) => "Testlib(Percent)",
        Protocol::Testlib(PointScale::Points) => "Testlib(Points)",
        Protocol::Kattis(ScoreFiles::Ignored) => "Kattis(Ignored)",
        Protocol::Kattis(ScoreFiles::Legacy { required: true }) => {
            "Kattis(Legacy { required: true })"
        }
        Protocol::Kattis(ScoreFiles::Legacy { required: false }) => {
            "Kattis(Legacy { required: false })"
        }
        Protocol::Kattis(ScoreFiles::Forbidden) => "Kattis(Forbidden)",
        Protocol::Kattis(ScoreFiles::Strict) => "Kattis(Strict)",
        Protocol::Hustoj => "Hustoj",
        Protocol::HustojPercent => "HustojPercent",
        Protocol::Environment => "Environment",
        Protocol::Kattis(ScoreFiles::OfRejection) => "Kattis(OfRejection)",
        Protocol::Worded(Dialect::Lemon) => "Worded(Lemon)",
        Protocol::Worded(Dialect::Uoj) => "Worded(Uoj)",
        Protocol::HustojInteractor => "HustojInteractor",
        Protocol::Qduoj => "Qduoj",
        Protocol::Syzoj => "Syzoj",
        Protocol::Lemon => "Lemon",
        Protocol::Cms => "Cms",
    }
}
