Feature-MultiPass = multi-pass judging
Feature-ProblemType = the problem type `{ $name }`
Feature-CheckerProtocol = the `{ $name }` checker protocol
Feature-CompeteInteractive = an interactive suite without an interactor
Feature-CompeteSuiteType = the suite type `{ $name }`
Feature-CompeteExtendType = `extend` of the type `{ $name }`
Feature-HustojTpj = HUSTOJ's `tpj` protocol
Feature-KattisVersion = the package format version `{ $version }`
Feature-KattisStaticValidator = a static validator
Feature-KattisMinimising = `objective: min`
Feature-KattisDraftScoring = the 2023 draft's `scoring` key
Feature-PolygonPointsPolicy = the points policy `{ $name }`

NativeError-Misnamed = would not be read; rename it to problem.toml
NativeError-TooLarge = is larger than the limit of { $limit }; to shorten it, name a subtask's `cases` by a folder or a glob such as "large/*", and let one [[generate]] make many cases with `count`
NativeError-NoProgramName = the program's name is missing; write it like {"{ program = \"check.cpp\" }"}
NativeError-NoSuchProgram = { $path } does not exist; paths start at the problem's folder
NativeError-InteractorOffStreams = an interactor speaks `testlib` or `kattis`, on stdin and stdout; change the protocol or remove the file names
NativeError-IncompleteSubtask = a subtask needs a `name` of its own, some `cases`, and a `score` of at least 0
NativeError-UnknownSubtask = there is no subtask `{ $name }`; { $suggestion }
NativeError-NoCaseMatches = `{ $pattern }` matches no case; { $suggestion }

CompeteError-SeveralSuites = holds several cargo-compete suites; name one of { $suites }
CompeteError-NoMatcher = has no `match`; add one, such as `match: Lines`

HydroError-BadIni = must hold the number of cases, and then input|output|seconds|score for each
HydroError-BadRate = the rates for `{ $language }` must be from 0.01 to 100
HydroError-NoChecker = names no `checker`; add that key
HydroError-NoInteractor = names no `interactor`; add that key
HydroError-UnknownSubtaskType = subtask { $subtask } has the type `{ $typed }`; choose min, max or sum
HydroError-CaseWithoutInput = a case of subtask { $subtask } has no `input`; name its file

LuoguError-BadLimit = for the case { $case }, { $fault }
LuoguError-UnknownFile = names `{ $name }`, which is no case's file; add the case or correct the name

PolygonError-NoTestSet = has no <judging> with a <testset>; it is not from a Polygon package
PolygonError-NoTag = has no <{ $tag }> in its test set; download the package again
PolygonError-NoSource = gives no source for its <{ $tag }>; download the package again
PolygonError-NoChecker = names no checker; choose one in Polygon and build the package again
PolygonError-BadPoints = has points="{ $typed }", which is no number; correct it
PolygonError-BadTestCount = has a <test-count> that is no number; correct it
PolygonError-BadPathPattern = has a <{ $tag }> without %d; correct it
PolygonError-TestLeftOut = is missing; a standard package leaves generated tests out, so download the full one for Linux

KattisError-NoMetadata = looks like a Kattis package, but has no problem.yaml; add it
KattisError-NoData = has no `data` folder beside it; download the whole package
KattisError-BadTimeFactor = a time multiplier or margin must be from 0.01 to 1000
KattisError-NoOutputValidator = asks for custom validation, but has no output validator; download the whole package
KattisError-NotOneInteractor = an interactive problem needs exactly one output validator; check the package
KattisError-UnknownValidatorFlag = the default validator has no option `{ $flag }`; correct it or add a custom validator
KattisError-FlagNeedsNumber = `{ $flag }` needs a number that is at least 0, like 1e-6
KattisError-RepeatedTolerance = `{ $flag }` sets a tolerance that is set already; give each only once
KattisError-UnknownGraderFlag = the default grader has no flag `{ $flag }`; correct it
KattisError-BadMaxScore = `max_score: { $typed }` must be a number or `unbounded`
KattisError-UnknownAggregation = `score_aggregation: { $typed }` must be pass-fail, sum or min
KattisError-PassFailWithoutScore = a pass-fail group needs a `max_score`; add one
KattisError-UnboundedWithoutValidator = a group without a `max_score` needs a validator that writes scores; add one of the two
KattisError-GroupsBesideCases = data/secret holds both groups and other cases; give every folder a test_group.yaml and move each case into one
KattisError-BadClaim = under `{ $pattern }`, { $fault }

KattisExpectationFault-UnknownKey = `{ $key }` is neither a known key nor matches a case; correct it
KattisExpectationFault-UnknownVerdict = `{ $key }` may list only AC, WA, TLE and RTE
KattisExpectationFault-BadScore = `score` must be a number or a list of two
KattisExpectationFault-BadTimeUse = `use_for_time_limit: { $typed }` must be true, false, lower or upper
Feature-CphInteractive = an interactor, whose part you can play with `judge try`
Feature-CphChecker = cph's kind of checker, in place of a `checker` in problem.toml
