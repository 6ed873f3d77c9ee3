list_comma = 、
did_you_mean = 是否想写“{ $name }”？
untranslated = { $words }
