Error-Usage = { $trouble }
Error-BadFile = { $path }: { $trouble }
Error-Io = cannot { $action } { $path }: { $cause }{ GIVEN($remedy) ->
    [yes] ; { $remedy }
   *[no] {""}
}
Error-Judge = { $trouble }
Error-Interrupted = interrupted

Trouble-Unreadable = cannot be read: { $cause }{ GIVEN($remedy) ->
    [yes] ; { $remedy }
   *[no] {""}
}

Action-Read = read
Action-Write = write
Action-WriteTo = write to
Action-WriteIn = write in
Action-Create = create
Action-CreateFolderIn = create a folder in
Action-CreateScratchFolderIn = create a scratch folder in
Action-Clear = clear
Action-List = list
Action-Run = run
Action-Unpack = unpack
Action-CompareOutputWith = compare the output with
Action-CopyInputTo = copy the input to
Action-KeepOutputIn = keep the output in
