MarkupError-Toml = line { $line }: { $trouble }{ GIVEN($remedy) ->
    [yes] ; { $remedy }
   *[no] {""}
}{"\u000A    "}{ $excerpt }
MarkupError-Yaml = { GIVEN($line) ->
    [yes] line { $line }:{" "}
   *[no] {""}
}{ $fault }{ GIVEN($remedy) ->
    [yes] ; { $remedy }
   *[no] {""}
}
MarkupError-XmlTooDeep = is nested deeper than the limit of { $limit } levels; check that it is the right file
MarkupError-NotXml = cannot be read as XML: { $said }; download the package again

MarkupRemedy-UseAsciiPunctuation = TOML needs plain ASCII quotes, commas and spaces
MarkupRemedy-KeepYamlSmall = YAML may be { $depth } levels deep and hold { $values } values

ParserFault-UnknownKey = unknown key `{ $typed }`; { $suggestion }
ParserFault-UnknownValue = unknown value `{ $typed }`; { $suggestion }
