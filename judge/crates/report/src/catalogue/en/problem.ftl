Format-ProblemToml = problem.toml
Format-FolderOfCases = folder of cases
Format-KattisLegacy = Kattis package (legacy)
Format-Kattis2025 = Kattis package (2025-09)
Format-Polygon = Polygon package
Format-Hydro = Hydro data
Format-Luogu = Luogu data
Format-Hustoj = HUSTOJ data
Format-CargoCompete = cargo-compete suite

Role-Solution = solution
Role-Checker = checker
Role-Interactor = interactor
Role-Generator = generator
Role-Validator = validator
Role-Reference = reference
Role-Visualizer = visualizer
Format-BesideSource = cases beside the source
