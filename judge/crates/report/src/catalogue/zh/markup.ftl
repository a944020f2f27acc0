MarkupError-Toml = 第 { $line } 行：{ $trouble }{ GIVEN($remedy) ->
    [yes] ；{ $remedy }
   *[no] {""}
}{"\u000A    "}{ $excerpt }
MarkupError-Yaml = { GIVEN($line) ->
    [yes] 第 { $line } 行：
   *[no] {""}
}{ $fault }{ GIVEN($remedy) ->
    [yes] ；{ $remedy }
   *[no] {""}
}
MarkupError-XmlTooDeep = 嵌套超过了 { $limit } 层的上限；请确认文件是否正确
MarkupError-NotXml = 无法按 XML 读取：{ $said }；请重新下载题目包

MarkupRemedy-UseAsciiPunctuation = TOML 中的引号、逗号和空格必须是英文半角的
MarkupRemedy-KeepYamlSmall = YAML 最多嵌套 { $depth } 层，最多包含 { $values } 个值

ParserFault-UnknownKey = 未知的配置项 `{ $typed }`；{ $suggestion }
ParserFault-UnknownValue = 未知的取值 `{ $typed }`；{ $suggestion }
