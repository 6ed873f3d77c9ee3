fix_builtin = 内置效果不会被修改
fix_merged_stack = 此效果由多个图层合并而成，编辑它会导致下次无法保存；请修复它的预设，然后重新保存
fix_rectangle_uniform = 此效果用“{ $uniform }”重新映射 UV，而现在它也会得到所在的帧；请让该值保持为整张纹理，否则矩形会被应用两次
fix_not_for_sprites = 这个效果不是为精灵编写的，因此不会针对精灵的隐患改写它
fix_no_device = 未检查隐患：没有图形适配器，已跳过绘制验证，因此没有写入任何隐患的修复
fix_cannot_draw = 无法绘制，因此未检查隐患：{ $reason }
fix_not_cured = 未修复：{ $reason }
fix_offered = 找到了修复方法，但没有应用：{ $reason }

fix_old_format = 只能改写 3.x 和 2.x 效果；请先运行 `spritefx convert`
fix_nothing_to_rewrite = 原因不在这项修复能够改写的代码中
fix_engine_entry = 入口函数位于引擎的 chunk 中
fix_unknown_blending = 在这个 Pass 的混合方式下，无论怎样改变颜色都无法让精灵淡出
fix_breaks = 改写后的效果有错误：{ $error }
fix_remains = 改写后隐患仍然存在：{ $symptom }
fix_changes_picture = 它会改变编辑器中的画面
fix_changes_variant = 在 { $setting } 时，它会改变编辑器中的画面
fix_restarts = 没有发现效果的周期，因此动画每 { $minutes } 分钟会跳回开头
fix_opacity_is_data = 此效果把节点的不透明度用于淡出以外的用途，修复后这种行为会丢失
fix_script_sets_rectangle = 此效果用“{ $uniform }”重新映射 UV，而 { $script } 似乎会设置它，因此矩形会被应用两次；请先让该脚本不再设置它
fix_too_many_values = 每个精灵只能携带四个数，放不下 { $names }

fix_cured_atlas = 按所在的帧读取精灵图
fix_cured_uptime = 在画面重复之处让时间循环
fix_cured_precision = 把精度提高到 highp
fix_cured_opacity = 应用一次节点的不透明度
fix_cured_batching = 让每个精灵携带自己的动画数值
fix_cured_no_script = 添加 { $script }，它会把所在的帧告知效果

cli_about_fix = 就地修复效果中的错误；加上 --runtime 还会修复隐患
fix_option_runtime = 同时改写每个效果，修复只在游戏中出现的问题（需要 GPU 或软件渲染器）
fix_option_only = 只修复这个代码，如 atlas 或 EFX2205；可重复使用
fix_option_dry_run = 以 diff 形式输出改动，不写入任何文件
fix_misspelt_code = 没有代码“{ $code }”；是否想输入“{ $near }”？
fix_unknown_code = 没有代码“{ $code }”；`spritefx check` 会在方括号中显示每个问题的代码
fix_summary = 已应用 { $cures } 项修复，修改了 { $files } 个文件，还剩 { $problems } 个问题。
fix_summary_dry = 没有写入任何文件。找到 { $cures } 项修复，涉及 { $files } 个文件，还剩 { $problems } 个问题。
