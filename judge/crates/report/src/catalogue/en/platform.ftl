RunError-LibraryMissing = Windows cannot load { $program }: a DLL that it needs is missing or of the wrong kind ({ $status }); put its compiler's `bin` folder first on the PATH, or link it with `-static`
RunRemedy-CheckAntivirus = a virus scanner or a policy may be blocking it; allow programs to run from that folder
RunRemedy-CloseApplications = close other applications to free memory, or lower `-j`
SignalName-AccessViolation = { $name } (access violation)
SignalName-StackOverflow = { $name } (stack overflow)
SignalName-HeapCorruption = { $name } (heap corruption, often a write out of bounds)
ProtectionMeans-JobObject = a job object
ProtectionGap-OnlyOnLinux = the judge has a sandbox only on Linux, which includes WSL 2
Objection-OpenElsewhere = it is open in another program; close it there, and try again
Objection-NoLinks = it is a link, which Windows cannot follow here; pack the file itself
CommandWarning-NoSandboxHere = this system has no sandbox, so the program runs under the limits but with all your rights
DoctorText-NoSandbox = A source that you name runs with your rights. Other people's programs need --no-sandbox.
AuthorNews-TypeInputOnWindows = type the input; Ctrl-Z and Enter on a new line end it
ToolchainToInstall-MinGw = MinGW-w64's GCC, from MSYS2 or with Dev-C++, and put its `bin` folder on the PATH
ToolchainToInstall-PythonForWindows = Python 3, with the installer from python.org
Hint-OnlyCrlfDiffers = only CRLF differs: { $is_in_output ->
    [true] the output has it, as text mode on Windows writes it
   *[false] the expected output is saved with it
}; `--compare lines` would accept it
