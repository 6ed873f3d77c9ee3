layers_title = Layers
layers_add = Add a layer
layers_add_tip = Stacks another effect on this one. A stack reaches the game as one effect.
layers_add_this = Add as a layer
layers_from_file = From a file…
layers_export = Export as one effect…
layers_drag = Drag { $name } to reorder
layers_remove = Remove { $name }
layers_duplicate = Duplicate { $name }
layers_solo = Show only { $name }
layers_hide = Hide { $name }
layers_show = Show { $name }
layers_reads = { $count ->
    [one] 1 read
   *[other] { $count } reads
}
layers_reads_together = Texture reads for each pixel, all layers together: { $count }
layers_use_order = Use the cheaper order
layers_effect_file = Cocos effect
