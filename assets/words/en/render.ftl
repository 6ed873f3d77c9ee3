render_no_adapter = no usable graphics adapter{ $count ->
        [0] { "" }
       *[other] : { $refusals }
    }
render_no_adapter_help = install or update your graphics driver
render_no_adapter_help_linux = install or update your graphics driver, or the packages libvulkan1 and mesa-vulkan-drivers, which need no GPU
render_backend_has_none = { $backend } has none
render_backend_failed = { $backend } failed ({ $reason })
render_device_lost = the graphics device was lost{ $length ->
        [0] { "" }
       *[other] { " " }{ $reason }
    }
render_refused = the graphics device cannot draw this: { $reason }
render_not_handed_back = the graphics device did not hand the picture back
render_endless_loop = a loop did not end: one pixel took more than the limit of { $limit } turns
render_endless_loop_help = check each loop's condition and step, and the values that they depend on
render_no_texture = no texture was given for "{ $sampler }"
