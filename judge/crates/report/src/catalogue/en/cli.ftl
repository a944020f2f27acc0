CliError-UnknownLocale = { $setting } names the unknown language `{ $typed }`; choose from { $choices }
CliError-NoInterruptHandler = cannot listen for Ctrl-C: { $cause }
CliError-OutOfRange = { $number } is not in { $least }..={ $most }

## In English, clap tells these in its own words. They stand here as the originals to translate.

CliError-Refused = { $misuse }{ $advice }
CliError-NotAWholeNumber = it must be a whole number, and not negative
CliError-NumberOverflows = the number has too many digits

Misuse-UnknownArgument = unexpected argument `{ $typed }`
Misuse-UnknownCommand = there is no command `{ $typed }`
Misuse-MissingArguments = required arguments are missing: { $arguments }
Misuse-MissingValue = `{ $argument }` needs a value
Misuse-UnwantedValue = `{ $argument }` takes no value, but got `{ $typed }`
Misuse-BadValue = invalid value `{ $typed }` for `{ $argument }`{ GIVEN($reason) ->
    [yes] : { $reason }
   *[no] {""}
}
Misuse-Repeated = `{ $argument }` may be given only once
Misuse-Conflict = `{ $argument }` cannot be used with `{ $others }`
Misuse-NotUnicode = an argument is not valid UTF-8
Misuse-Other = the command line is wrong: { $said }

UsageAdvice-SeeHelp = `{ $command } --help` shows the usage
