FileError-TooLarge = is larger than the limit of { $limit }; check that it is the right file
FileError-NotText = is not text; save it as UTF-8
FileError-AlreadyExists = exists already, and was left as it is; remove it or choose another name
FileError-NotOurs = { $path } is not the judge's own; move it away
FileError-CacheUnusable = the cache cannot be used: { $error }. JUDGE_CACHE can name another folder for it
