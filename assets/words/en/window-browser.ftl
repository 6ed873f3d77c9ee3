gallery_copy_effect_to = Copy the effect to
gallery_new_from_tip = Copies this effect and its textures to a folder of yours, to edit and ship.

presets_none_hint = Save a look under a name, then switch between looks with one click.
presets_no_presets_yet = No presets yet
presets_compare_with_this = Compare with this
presets_rename = Rename…
presets_delete = Delete…

browser_materials = Materials
browser_effects = Effects
browser_sprites = Sprites
browser_cut_short = Only the first { $limit } files were looked at.
browser_reading_project = Reading the project…
browser_none_yet_hint = Files show here as soon as they are added to the project.
browser_none_yet = None yet
browser_nothing_found_hint = Every word has to be in the file's name or folder.
browser_nothing_found = Nothing found
browser_open_another_project = Open another project…
browser_search_project = Search the project
browser_save_as_material = Save as material…
browser_save_as_material_tip = Makes a material with these values. An effect or texture that the project lacks is copied into it.
browser_copy_its_path = Copy its path
browser_no_project_hint = Open a Cocos Creator project to tune its materials on its own sprites.
browser_no_project = No project
