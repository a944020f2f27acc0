Hint-OnlyLineEndsDiffer = only whitespace differs, at the ends of lines; `--compare lines` would accept it
Hint-OnlyWhitespaceDiffers = only whitespace differs; `--compare tokens` would accept it
Hint-OnlyLetterCaseDiffers = only letter case differs; `--ignore-case` would accept it
Hint-OnlyRoundingDiffers = only rounding differs; `--tolerance { $tolerance }`, or `tolerance` in problem.toml, would accept it
Hint-OnlyOrderDiffers = only the order of lines differs; `--compare unordered-lines` would accept it
Hint-OnlyEncodingDiffers = only the encoding differs: the expected output is { $expected }, and the program's is { $actual }

Hint-InputHasCrlf = the input is saved with CRLF line ends, and the program gets it byte for byte
Hint-InputHasMark = the input is saved with { $mark }{ $has_crlf ->
    [true] {" "}and CRLF line ends
   *[false] {""}
}, and the program gets it byte for byte
Hint-InputFileUnread = this problem's input is in the file { $name }, which the program did not read; stdin is empty
Hint-FlushInDialogue = in an interactive problem, flush stdout after each query and read each reply
Hint-TightMemoryLimit = the hard limit { $limit } gave it less memory than the problem allows; start the judge from a shell without that limit

TextEncoding-Utf8 = UTF-8
TextEncoding-Utf8WithMark = UTF-8 with a byte-order mark
TextEncoding-Utf16 = UTF-16
TextEncoding-Gbk = GBK

ByteOrderMark-Utf8 = a byte-order mark
ByteOrderMark-Utf16 = UTF-16

Note-WhitespaceForgiven = only whitespace differs from the expected output; `--compare exact` would reject it
Note-WroteToStderr = wrote { COUNT($bytes, of: "byte") } to stderr{ GIVEN($first_line) ->
    [yes] : { $first_line }
   *[no] {""}
}

# The speakers are padded to one width.
InteractionLine-Solution = solution  > { $text }
InteractionLine-Interactor = interactor> { $text }
Hint-CheckWhitespace = only the spaces or line breaks differ; print them as the statement shows
Hint-CheckLetterCase = only capital and small letters differ; print them as the statement shows
Hint-CheckDecimals = only the rounding differs; print as many decimals as the statement asks for
Hint-CheckOrder = only the order of the lines differs; print them in the order that the statement asks for
