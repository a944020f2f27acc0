ToolError-CannotBeBuilt = the { $role } cannot be built: { $cause }
ToolError-NotBuilt = the { $role } was not built
ToolError-Failed = the { $role } failed: { $complaint }
ToolError-NoPicture = the visualizer must print SVG of at most { $most }

ToolError-InvalidGenerated = the validator rejects what the generator made: { $objection }
ToolError-TrialUnjudged = { $reason }
ToolError-OnGeneratedInput = { $trouble } (on the input from `generator { $seed } { $size }`)

ToolError-NoReferenceForAnswer = { $problem } has no reference; name one with --reference, --source or `-- COMMAND`, or in problem.toml
ToolError-NoInputs = { $folder } has no inputs to answer; add NAME.in there
ToolError-NoAnswerFiles = is an archive, a suite or an interactive problem, so it has no files of expected output to write
ToolError-AnswerRejected = the checker rejects the reference's output: { $reason }
ToolError-AnswerIsInput = is also an input ({ $path }), and was left as it is; give the case a file of its own
ToolError-AnswerIsShared = is also another case's expected output ({ $path }), and was left as it is; give the case a file of its own
ToolError-AnswerIsSource = is also part of a program ({ $path }), and was left as it is; give the case a file of its own

Complaint-Silent = { $ending }
Complaint-Spoken = { $ending }: { $words }{ GIVEN($refusal) ->
    [yes] {" "}({ $refusal })
   *[no] {""}
}
