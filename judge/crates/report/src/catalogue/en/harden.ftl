help-about-harden = Find wrong programs that the cases accept
help-harden-problem = A name under cases/, or the path of a folder or zip [default: the one whose folder you are in]
help-harden-source = The accepted solution from which wrong programs are made [default: the workspace's, an accepted submission, or the reference]
help-harden-budget = How long to look
help-harden-seed = Repeats the order of an earlier search [default: a random one]
help-harden-save = Add a few cases that make all those wrong programs fail
help-examples-harden =
    Examples:
      judge harden sum
      judge harden sum --budget 5min --save
Change-Comparison = a comparison changed
Change-OffByOne = a bound off by one
Change-NarrowerType = a narrower type
Change-DroppedStatement = a statement dropped
Change-DroppedCase = a special case dropped
HardenLabel-Input = input
HardenLabel-Added = added
HardenLabel-Subtask = subtask
HardenText-Passes = { $place }: with { $change } it passes every case, but gets { $verdict } on the input below
HardenText-Everywhere = This change is made in all { $places } places at once.
HardenError-NoSolution = { $problem } has no accepted solution in C, C++, Rust or Python; name one with --source
HardenError-NothingValidates = nothing tells which inputs of { $problem } are valid; give it a `validator` or a `shape` in problem.toml, for which `judge stress` prints a guess
HardenError-SolutionFails = { $program } gets { $verdict } as it is; fix it, or name an accepted solution with --source
Tally-Harden = { $problem }: { COUNT($tried, of: "mutant") } tried: { $defeated } defeated by the cases, { $exposed } exposed, { $undecided } undecided{ GIVEN($untried) ->
    [yes] ; no time for { $untried } more
   *[no] {""}
}; seed { $seed }
HardenError-ReferenceDisagrees = the solution and the reference give different answers for { $input }, so no case was saved; correct whichever of the two is wrong
