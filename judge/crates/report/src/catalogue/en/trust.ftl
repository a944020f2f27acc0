TrustError-Needed = { $privilege }
    { GIVEN($changed) ->
        [yes] { $changed } has changed since you trusted its folder.{" "}
       *[no] {""}
    }If you know who wrote these files, run `judge trust { $typed }`, or set JUDGE_TRUST=1 for one run.
TrustError-NotAFolder = is not a folder; name the folder that holds judge.toml, the workspace or the problem
TrustError-NoPlace = there is no folder to record your trust in; set HOME or XDG_CONFIG_HOME, or set JUDGE_TRUST=1 for one run

Privilege-Settings = { $file } has settings that can run commands or read files with your rights:{ $entries }
Privilege-SettingsAmongSubmissions = { $file } lies among the submissions, so a student may have written it, and it would change how they are judged.
Privilege-Cargo = this needs Cargo, which would run the code of the workspace { $manifest } with your rights.
Privilege-FileOutsideProblem = { $error }.
    Only a problem in a trusted folder may use files outside it.
Privilege-ProgramsWithoutSandbox = { $problem } brings programs of its own, such as a checker, and this system has no sandbox for them. They would run with your rights, as with --no-sandbox.

TrustNews-Question = Trust { $folder } from now on? [y/N]
TrustNews-Granted = trusted { $folder }; `judge trust --revoke` takes that back{ GIVEN($entries) ->
        [yes] . These settings now apply:{ $entries }
       *[no] {""}
    }
TrustNews-Revoked = { $folder } is no longer trusted
TrustNews-WasNotTrusted = { $folder } was not trusted, so nothing has changed
