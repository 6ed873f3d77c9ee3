stage_unreadable_picture = cannot read this picture: { $reason }
stage_empty_picture = cannot read this picture: it has no pixels
stage_picture_too_large = cannot read this picture: it is larger than the limit of { $limit }x{ $limit }
stage_frame_of_single_picture = this is a single picture, so it has no frames to choose from
stage_frame_of_single_picture_help = make a .plist atlas the sprite
stage_frame_outside = the frame of { $width }x{ $height } at { $x },{ $y } does not lie within the { $across }x{ $down } picture
stage_too_many_tiles = this tiled sprite has more than the limit of { $limit } tiles
stage_too_many_tiles_help = make the node smaller, or the tile larger
