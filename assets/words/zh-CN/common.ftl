list_comma = 、
did_you_mean = 是否想写“{ $name }”？
level_error = 错误
level_warning = 警告
level_note = 提示
level_help = 建议
