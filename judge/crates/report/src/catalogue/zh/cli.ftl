CliError-UnknownLocale = { $setting } 指定了不支持的语言 `{ $typed }`；可选的有 { $choices }
CliError-NoInterruptHandler = 无法监听 Ctrl-C：{ $cause }
CliError-OutOfRange = { $number } 不在 { $least } 到 { $most } 的范围内

## Mistakes that clap finds

CliError-Refused = { $misuse }{ $advice }
CliError-NotAWholeNumber = 必须是非负整数
CliError-NumberOverflows = 数字的位数太多

Misuse-UnknownArgument = 无法识别的参数 `{ $typed }`
Misuse-UnknownCommand = 没有名为 `{ $typed }` 的命令
Misuse-MissingArguments = 缺少必需的参数：{ $arguments }
Misuse-MissingValue = `{ $argument }` 需要一个值
Misuse-UnwantedValue = `{ $argument }` 不接受值，却给了 `{ $typed }`
Misuse-BadValue = `{ $argument }` 的值 `{ $typed }` 无效{ GIVEN($reason) ->
    [yes] ：{ $reason }
   *[no] {""}
}
Misuse-Repeated = `{ $argument }` 只能指定一次
Misuse-Conflict = `{ $argument }` 不能与 `{ $others }` 同时使用
Misuse-NotUnicode = 有参数不是有效的 UTF-8 文本
Misuse-Other = 命令行有误：{ $said }

UsageAdvice-SeeHelp = 运行 `{ $command } --help` 可查看用法
