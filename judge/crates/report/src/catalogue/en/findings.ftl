Unjudged-NotChecked = not checked: { $cause }
