preferences_graphics = 图形接口
