gallery_copy_effect_to = 将效果复制到
gallery_new_from_tip = 把此效果及其纹理复制到你的文件夹，以便修改和发布。

presets_none_hint = 给调好的效果起个名字保存，之后一键即可切换。
presets_no_presets_yet = 还没有预设
presets_compare_with_this = 与此对比
presets_rename = 重命名…
presets_delete = 删除…

browser_materials = 材质
browser_effects = 效果
browser_sprites = 精灵图
browser_cut_short = 只查看了前 { $limit } 个文件。
browser_reading_project = 正在读取项目…
browser_none_yet_hint = 文件添加到项目后会立即显示在这里。
browser_none_yet = 暂无内容
browser_nothing_found_hint = 每个词都必须出现在文件名或文件夹名中。
browser_nothing_found = 没有找到
browser_open_another_project = 打开其他项目…
browser_search_project = 搜索项目
browser_save_as_material = 保存为材质…
browser_save_as_material_tip = 用当前数值创建材质。项目中没有的效果或纹理会被复制进去。
browser_copy_its_path = 复制路径
browser_no_project_hint = 打开 Cocos Creator 项目，即可在项目自己的精灵图上调整材质。
browser_no_project = 未打开项目
