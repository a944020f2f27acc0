//! A problem's own programs, built, with the limits that they run under.
//!
//! Every command gets its toolbox from the engine's session. `tools` runs what is in it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use judge_model::{
    Case, Error, Limits, Problem, Program, ProgramRef, Result, Role, Rules, StatedLimits,
    ToolError, Unbuilt, Validator,
};

use crate::build::{BuildRequest, Builder, Built};

/// A reference is slow on purpose. It gets more where a solution would.
const LEAST_FOR_REFERENCE: Limits = Limits {
    time: Duration::from_secs(60),
    ..Limits::TOOL
};

/// How a validator that a flag names may say "valid": as testlib does, or as Kattis does.
const VALID_EXITS: &[i32] = &[0, 42];

/// Which of a problem's programs a command needs.
#[derive(Default)]
pub struct ToolChoice {
    roles: Vec<Role>,
    /// Programs that the user named, each in place of the problem's own.
    substitutes: HashMap<Role, BuildRequest>,
    /// What the user's flags allow the reference, in place of its usual limits.
    pub reference_limits: StatedLimits,
}

impl ToolChoice {
    /// The problem's own programs for these roles.
    pub fn of(roles: &[Role]) -> Self {
        Self {
            roles: roles.to_vec(),
            ..Self::default()
        }
    }

    /// Asks for one more role, which the problem's own programs fill unless there is a substitute.
    pub fn add(&mut self, role: Role, substitute: Option<BuildRequest>) {
        self.roles.push(role);
        if let Some(substitute) = substitute {
            self.substitutes.insert(role, substitute);
        }
    }

    /// Whether the role was asked for, and there is a program for it.
    pub fn fills(&self, role: Role, problem: &Problem) -> bool {
        self.program(role, problem).is_some()
    }

    /// How to build the programs.
    pub fn requests(&self, builder: &Builder, problem: &Problem) -> Vec<BuildRequest> {
        let mut requests = Vec::new();
        for &role in &self.roles {
            if let Some(substitute) = self.substitutes.get(&role) {
                requests.push(substitute.clone());
                continue;
            }
            for (_, program) in problem.programs(&[role]) {
                requests.push(builder.tool_of(role, program, problem));
            }
        }
        requests
    }

    /// For a role that has at most one program.
    fn program(&self, role: Role, problem: &Problem) -> Option<ProgramRef> {
        if !self.roles.contains(&role) {
            return None;
        }
        if let Some(substitute) = self.substitutes.get(&role) {
            return Some(substitute.program.clone());
        }
        // A generator command's generator takes other arguments than a seed and a size.
        if role == Role::Generator {
            return problem.generator.clone();
        }
        let (_, own) = problem.programs(&[role]).pop()?;
        Some(own.clone())
    }

    fn validators(&self, problem: &Problem) -> Vec<Validator> {
        if !self.roles.contains(&Role::Validator) {
            return Vec::new();
        }
        match self.substitutes.get(&Role::Validator) {
            Some(substitute) => vec![Validator {
                program: substitute.program.clone(),
                accepts: VALID_EXITS,
            }],
            None => problem.validators.clone(),
        }
    }
}

/// The programs that a [`ToolChoice`] asked for. One that did not build is an error only when it is used.
#[derive(Default)]
pub struct Toolbox {
    programs: HashMap<ProgramRef, Built>,
    generator: Option<ProgramRef>,
    reference: Option<ProgramRef>,
    visualizer: Option<ProgramRef>,
    validators: Vec<Validator>,
    reference_limits: StatedLimits,
}

impl Toolbox {
    /// `programs` holds what came of the choice's requests.
    pub fn new(
        problem: &Problem,
        choice: &ToolChoice,
        programs: HashMap<ProgramRef, Built>,
    ) -> Self {
        Self {
            programs,
            generator: choice.program(Role::Generator, problem),
            reference: choice.program(Role::Reference, problem),
            visualizer: choice.program(Role::Visualizer, problem),
            validators: choice.validators(problem),
            reference_limits: choice.reference_limits,
        }
    }

    pub fn built(&self, program: &ProgramRef) -> Option<&Program> {
        self.programs.get(program)?.as_deref().ok()
    }

    pub fn why_unbuilt(&self, program: &ProgramRef) -> Option<&Unbuilt> {
        self.programs.get(program)?.as_ref().err()
    }

    pub fn get(&self, program: &ProgramRef, role: Role) -> Result<&Program> {
        match self.programs.get(program) {
            Some(Ok(program)) => Ok(program),
            Some(Err(cause)) => {
                let cause = cause.clone();
                Err(Error::judge(ToolError::CannotBeBuilt { role, cause }))
            }
            None => Err(Error::judge(ToolError::NotBuilt { role })),
        }
    }

    pub fn generator(&self) -> Result<&Program> {
        self.only(self.generator.as_ref(), Role::Generator)
    }

    pub fn reference(&self) -> Result<&Program> {
        self.only(self.reference.as_ref(), Role::Reference)
    }

    pub fn visualizer(&self) -> Result<&Program> {
        self.only(self.visualizer.as_ref(), Role::Visualizer)
    }

    fn only(&self, program: Option<&ProgramRef>, role: Role) -> Result<&Program> {
        match program {
            Some(program) => self.get(program, role),
            None => Err(Error::judge(ToolError::NotBuilt { role })),
        }
    }

    pub fn has_reference(&self) -> bool {
        self.reference.is_some()
    }

    pub fn validators(&self) -> &[Validator] {
        &self.validators
    }

    /// Lets the other validators go on without those that did not build.
    pub fn drop_unbuilt_validators(&mut self) {
        let programs = &self.programs;
        self.validators
            .retain(|validator| matches!(programs.get(&validator.program), Some(Ok(_))));
    }

    /// Why a problem can judge nothing, if one of its checkers or interactors is not built.
    pub fn broken_judge(&self, problem: &Problem) -> Option<Error> {
        let mut judges = problem.programs(Role::JUDGES).into_iter();
        judges.find_map(|(role, program)| self.get(program, role).err())
    }

    /// What the reference may use where a solution has these limits.
    pub fn reference_limits(&self, of_solution: Limits) -> Limits {
        self.reference_limits.over(Limits {
            stack: None,
            time: of_solution.time.max(LEAST_FOR_REFERENCE.time),
            memory: of_solution.memory.max(LEAST_FOR_REFERENCE.memory),
            output: of_solution.output.max(LEAST_FOR_REFERENCE.output),
        })
    }

    /// The case as the reference meets it: under its limits, but for at most `most_time`.
    pub fn for_reference(&self, case: &Case, most_time: Duration) -> Case {
        let mut limits = self.reference_limits(case.rules.limits);
        limits.time = limits.time.min(most_time);
        let rules = Rules {
            limits,
            ..Rules::clone(&case.rules)
        };
        Case {
            rules: Arc::new(rules),
            ..case.clone()
        }
    }
}

#[cfg(test)]
mod tests {
    use judge_model::MIB;

    use super::*;

    #[test]
    fn a_reference_gets_its_own_limits_or_a_solutions_whichever_are_larger() {
        let of_solution = Limits {
            memory: 4096 * MIB,
            ..Limits::default()
        };
        let expected = Limits {
            stack: None,
            time: Duration::from_secs(60),
            memory: 4096 * MIB,
            output: 256 * MIB,
        };
        assert_eq!(Toolbox::default().reference_limits(of_solution), expected);
    }

    #[test]
    fn a_stated_limit_replaces_the_references_own() {
        let mut choice = ToolChoice::of(&[Role::Reference]);
        choice.reference_limits.time = Some(Duration::from_secs(1));
        let tools = Toolbox::new(&Problem::default(), &choice, HashMap::new());

        let limits = tools.reference_limits(Limits::default());
        assert_eq!(limits.time, Duration::from_secs(1));
        assert_eq!(limits.memory, 2048 * MIB);
    }
}
