stage_unreadable_picture = 无法读取这张图片：{ $reason }
stage_empty_picture = 无法读取这张图片：它没有像素
stage_picture_too_large = 无法读取这张图片：它超过了 { $limit }x{ $limit } 的上限
stage_frame_of_single_picture = 这是单张图片，没有可选的帧
stage_frame_of_single_picture_help = 请改用 .plist 图集作为精灵图
stage_frame_outside = 位于 { $x },{ $y } 的 { $width }x{ $height } 帧不在 { $across }x{ $down } 的图片之内
stage_too_many_tiles = 这个平铺精灵的图块数超过了 { $limit } 的上限
stage_too_many_tiles_help = 请缩小节点，或使用更大的图块
