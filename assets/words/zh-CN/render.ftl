render_no_adapter = 没有可用的图形适配器{ $count ->
        [0] { "" }
       *[other] ：{ $refusals }
    }
render_no_adapter_help = 请安装或更新显卡驱动
render_no_adapter_help_linux = 请安装或更新显卡驱动，或安装不需要 GPU 的软件包 libvulkan1 和 mesa-vulkan-drivers
render_backend_has_none = { $backend } 没有适配器
render_backend_failed = { $backend } 打开失败（{ $reason }）
render_device_lost = 图形设备已丢失{ $length ->
        [0] { "" }
       *[other] ：{ $reason }
    }
render_refused = 图形设备无法绘制：{ $reason }
render_not_handed_back = 图形设备没有返回画面
render_endless_loop = 有循环没有结束：某个像素的循环次数超过了 { $limit } 的上限
render_endless_loop_help = 请检查每个循环的条件和步长，以及它们依赖的值
render_no_texture = 没有为“{ $sampler }”提供纹理
