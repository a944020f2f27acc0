Hint-OnlyLineEndsDiffer = 只有行末的空白不同；用 `--compare lines` 即可通过
Hint-OnlyWhitespaceDiffers = 只有空白不同；用 `--compare tokens` 即可通过
Hint-OnlyLetterCaseDiffers = 只有大小写不同；用 `--ignore-case` 即可通过
Hint-OnlyRoundingDiffers = 只有精度不同；用 `--tolerance { $tolerance }`，或在 problem.toml 中设置 `tolerance`，即可通过
Hint-OnlyOrderDiffers = 只有各行的顺序不同；用 `--compare unordered-lines` 即可通过
Hint-OnlyEncodingDiffers = 只有编码不同：标准答案是 { $expected }，而程序的输出是 { $actual }

Hint-InputHasCrlf = 输入文件使用 CRLF 换行，程序会原样读到这些字节
Hint-InputHasMark = 输入文件{ $mark }{ $has_crlf ->
    [true] ，且使用 CRLF 换行
   *[false] {""}
}，程序会原样读到这些字节
Hint-InputFileUnread = 本题的输入在文件 { $name } 中，但程序没有读取它；标准输入是空的
Hint-FlushInDialogue = 交互题中，每次询问后都要刷新标准输出的缓冲区，并读取回复
Hint-TightMemoryLimit = 硬限制 { $limit } 使程序可用的内存少于题目的内存限制；请在没有该限制的 shell 中启动 judge

TextEncoding-Utf8 = UTF-8
TextEncoding-Utf8WithMark = UTF-8（带 BOM）
TextEncoding-Utf16 = UTF-16
TextEncoding-Gbk = GBK

ByteOrderMark-Utf8 = 带有字节顺序标记（BOM）
ByteOrderMark-Utf16 = 采用 UTF-16 编码

Note-WhitespaceForgiven = 与标准答案只有空白不同；用 `--compare exact` 则无法通过
Note-WroteToStderr = 向标准错误写入了 { $bytes } 字节{ GIVEN($first_line) ->
    [yes] ：{ $first_line }
   *[no] {""}
}

# The speakers are padded to one width.
InteractionLine-Solution = 待测程序> { $text }
InteractionLine-Interactor = 交互器  > { $text }
Hint-CheckWhitespace = 只有空格或换行不同；请按题面的格式输出
Hint-CheckLetterCase = 只有大小写不同；请按题面的写法输出
Hint-CheckDecimals = 只有舍入不同；请按题面要求的小数位数输出
Hint-CheckOrder = 只有各行的顺序不同；请按题面要求的顺序输出
