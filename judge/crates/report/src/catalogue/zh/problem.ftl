Format-ProblemToml = problem.toml
Format-FolderOfCases = 测试点目录
Format-KattisLegacy = Kattis 题目包（旧版）
Format-Kattis2025 = Kattis 题目包（2025-09）
Format-Polygon = Polygon 题目包
Format-Hydro = Hydro 数据
Format-Luogu = 洛谷数据
Format-Hustoj = HUSTOJ 数据
Format-CargoCompete = cargo-compete 测试集

Role-Solution = 待测程序
Role-Checker = Special Judge 程序
Role-Interactor = 交互器
Role-Generator = 数据生成器
Role-Validator = 数据校验器
Role-Reference = 标程
Role-Visualizer = 可视化程序
Format-BesideSource = 源文件旁的测试点
