ValueFault-NotATime = `{ $typed }` is not a time from 1ms to 3600s; write it like 2s or 500ms
ValueFault-NotASize = `{ $typed }` is not a size from 1B to 1024GiB; write it like 256MiB or 64KiB
ValueFault-NotATolerance = a tolerance must be at least 0 and below 1, and `{ $typed }` is not; write it like 1e-6
ValueFault-NotAFileName = `{ $typed }` must be a file's name without a folder, like sum.in
ValueFault-UnknownComparison = unknown comparison `{ $typed }`; { $suggestion }
ValueFault-ToleranceWithoutOrder = a tolerance cannot be combined with an unordered comparison; use a checker
ValueFault-GlobTooLong = a glob may be at most { $limit } bytes long
ValueFault-BadGlob = { $said }
