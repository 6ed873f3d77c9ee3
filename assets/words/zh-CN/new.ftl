new_about = 生成一个简短的效果，作为编写的起点
new_option_output = 新效果的文件
new_option_dialect = 为哪个版本的 Creator 生成 [默认：项目的版本，不在项目中则为 3.x]
new_wrote = 已写入 { $path }。
new_command = 新建效果…
new_title = 新建效果
