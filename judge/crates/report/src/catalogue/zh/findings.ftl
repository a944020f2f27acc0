Unjudged-NotChecked = 未检查：{ $cause }
