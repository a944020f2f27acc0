Listing-All = { $names }
Listing-Cut = { $names } and { $more } more

Suggestion-Nearest = did you mean `{ $name }`?
Suggestion-Choices = choose from { $choices }
Suggestion-NoChoices = there are none to choose from

OsError-NotFound = { $said }
OsError-WrongKindOfFile = { $said }
OsError-Denied = { $said }
OsError-ReadOnly = { $said }
OsError-DiskFull = { $said }
OsError-FileTooLarge = { $said }
OsError-Other = { $said }

OsRemedy-CheckPath = check the path
OsRemedy-CheckPermissions = check its permissions
OsRemedy-RaiseFileLimit = raise the limit on file sizes (`ulimit -f`)

Quoted-Words = { $words }

Amount-Bytes = { COUNT($count, of: "byte") }
Punctuation-BetweenItems = {", "}
OsRemedy-FreeSpace = free some space on that disk
