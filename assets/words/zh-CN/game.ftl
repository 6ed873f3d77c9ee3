game_added = 已将此脚本添加到项目中：它会把精灵所在的帧告知效果，并播放驱动器和动画片段。无需把它作为组件添加到任何节点
game_no_project = 此材质需要 SpriteFx 脚本才能支持已合图或已裁剪的精灵、驱动器和动画片段；将材质保存到项目的 assets 文件夹中即可添加该脚本
game_old_creator = SpriteFx 脚本需要 Creator 2.4 或 3.6 及更高版本，而此材质用于 { $version }
game_old_creator_help = 没有该脚本时，效果只在不属于图集的图片上正确，驱动器和动画片段也不会播放
game_edited = 此脚本已过时，但因为被编辑过，所以保持原样
game_edited_help = 请删除它后重新保存材质，或使用 --force
game_unknown_motion = 此脚本中的驱动器或动画片段没有随材质一起打开，因此脚本保持原样
game_unknown_motion_help = 编辑它们需要项目的 .spritefx 文件夹，请恢复该文件夹；或删除此脚本后重新保存
