problems_no_problems = 没有问题
problems_unchecked = 未完全检查
problems_none_hint = 每次保存效果时，错误和警告都会显示在这里。
problems_more = 还有 { $more } 条

viewer_defaults_left_out = 以下内容无法写入效果头部，仍保留在预设中：{ $names }
viewer_defaults_unchanged = 没有与默认值不同的数值
viewer_defaults_question = { $file } 中 { $names } 的默认值将被修改，所有未设置这些属性的材质也会随之改变。
viewer_defaults_written = 已将 { $count } 个默认值写入效果
viewer_change_effects_file = 要修改效果文件吗？
viewer_write_defaults = 写入默认值
viewer_vertex_glsl = Pass { $pass } 顶点 GLSL
viewer_fragment_glsl = Pass { $pass } 片元 GLSL
viewer_shown_source = 显示的源码
