users_title = Used by
users_none = No scene or prefab of the project uses it.
scene_export_title = Export the scene
scene_tab = Nodes
scene_scenes = Scenes
scene_all_that_opens = Effects, presets, materials and scenes
scene_close = Close the scene
scene_run_over = Run the effect over the whole scene
scene_outline_undrawn = Outline what is not drawn
scene_loading = Reading the scene…
scene_broken_hint = It shows here as soon as the file is mended.
scene_search = Search the nodes
scene_nothing_found_hint = Every word has to be in the name of a node or of its material.
scene_children_of = Children of { $name }
scene_pick_a_node = Pick a node
scene_pick_hint = Click one on the picture or under Nodes, to tune its material or to try an effect on it.
scene_picked_node = Picked node
scene_node = Path
scene_prefab = From the prefab
scene_not_drawn = Not drawn
scene_material = Material
scene_built_in_material = Built-in
scene_tune = Tune { $name }
scene_try = Try { $name } on it
scene_inactive = The scene is saved with this node inactive or clear. It shows only while it is picked.
scene_only_tried = This is only a trial: the scene is not changed. To keep it, save a material and assign it in Creator.
scene_nothing_tuned = Pick a node that has a material of its own, or a Sprite or Label and then an effect in the library.
scene_tuning = { $count ->
    [1] You are tuning { $name }, which one node here uses.
   *[other] You are tuning { $name }, which { $count } nodes here share.
}
scene_draw_calls_tab = Draw calls
scene_draw_calls = { $count ->
    [1] 1 draw call
   *[other] { $count } draw calls
}
scene_in_browser = In a browser
scene_in_native = Native or mini game
scene_batches_hint = Each line is one batch: its first node, and why that cannot join the batch before.
screen_whole = Whole screen
screen_whole_tip = Runs the effect over a scene or a backdrop, as a render texture on a full-size Sprite does.
screen_flip = Flip as on
screen_scene = Scene
screen_choose_scene = Choose a scene
screen_show_nodes = Go to its nodes
screen_empty_hint = Choose a scene or a backdrop to run the effect over.
screen_flip_hint = On WebGL a render texture lies upside down, so the game shows it that way unless the effect flips v.
