cli_empty_folder = this folder holds no effect
cli_no_hazard_search = no hazard was looked for, because this cannot be drawn: { $reason }
cli_conversion_refused = Creator 3.8 will refuse the new effect until the errors above are fixed
cli_verdict = { $path }: { $verdict }
cli_variants = { $materials } materials use { $variants ->
        [one] 1 variant
       *[other] { $variants } variants
    } of { $effects ->
        [one] 1 effect
       *[other] { $effects } effects
    }
cli_built_in = { $count ->
        [one] 1 material uses an effect
       *[other] { $count } materials use effects
    } of Creator's own
cli_unchecked = { $count ->
        [one] 1 file is
       *[other] { $count } files are
    } unchecked, wholly or in part
cli_warnings_denied = the check fails, because warnings are denied
cli_checked = { $files ->
        [one] 1 file
       *[other] { $files } files
    } checked: { $errors ->
        [one] 1 error
       *[other] { $errors } errors
    }, { $warnings ->
        [one] 1 warning
       *[other] { $warnings } warnings
    }
cli_conversion_differs = the new effect does not draw what the original did
cli_wrote_with_errors = Wrote { $path }. It has errors to fix by hand.
cli_wrote_uncompared = Wrote { $path }. Old and new could not be compared, so the picture is unchecked.
cli_wrote_matching = Wrote { $path }. Old and new match in { $pairs ->
        [one] 1 picture
       *[other] { $pairs } pictures
    }.
cli_wrote_differing = Wrote { $path }. Old and new differ in { $percent }% of their pixels, at { $time } s.
cli_wrote_differing_with = Wrote { $path }. Old and new differ in { $percent }% of their pixels, at { $time } s with { $setting }.
cli_progress = { $done }/{ $all } frames, { $time } left
cli_picture_extension = the output must end in .png, .gif, .apng, .webp or .plist
cli_export_extension = the output must end in .json, .mtl, .effect or .ts
cli_effect_extension = the output must end in .effect
cli_misspelt_command = there is no command "{ $word }"; did you mean "{ $near }"?
cli_unknown_command = there is no command, file or folder "{ $word }"
cli_not_size = write it as 512x256, with each side from 1 to { $limit }
cli_not_number = this is not a number
cli_not_count = this is not a whole number of 0 or more
cli_not_positive = it must be more than 0
cli_not_dialect = the dialects are 3.x, 2.x, 2.1 and 2.0
cli_not_frames = write it as FIRST..LAST, or .. for all frames
cli_not_folder = there is no such folder
cli_not_property = write it as name=value
cli_not_macro = write it as NAME=value
cli_usage_error = error: { $message }
cli_usage_more = For more information, try '--help'.
cli_usage_unexpected = unexpected argument '{ $argument }' found
cli_usage_required = the following required arguments were not provided: { $arguments }
cli_usage_no_value = a value is required for '{ $argument }' but none was supplied
cli_usage_bad_value = invalid value '{ $value }' for '{ $argument }'
cli_usage_bad_value_because = invalid value '{ $value }' for '{ $argument }': { $reason }
cli_usage_repeated = the argument '{ $argument }' cannot be used multiple times
cli_usage_conflict = the argument '{ $argument }' cannot be used with '{ $others }'
cli_usage_other = the arguments cannot be read
cli_help_usage = Usage:
cli_help_commands = Commands
cli_help_arguments = Arguments
cli_help_options = Options
cli_help_default = {"["}default: { $values }]
cli_help_values = {"["}possible values: { $values }]
cli_help_help = Print help
cli_help_version = Print version
cli_help_help_command = Print this message or the help of the given subcommand(s)
cli_about = Previews Cocos Creator shader effects live on a sprite
cli_about_render = Draw a picture or an animation, with no display
cli_about_export = Write the values as a preset, a material, or a component that applies them
cli_about_inspect = Print an effect's dialect, techniques and controls, or a scene's materials and draw calls, as JSON
cli_about_check = Report what Creator would refuse, and what would break in the game
cli_about_convert = Rewrite an older effect, a whole project's effects and materials, or Shadertoy code, for Creator 3.8
cli_about_completions = Print a completion script for your shell
cli_option_window_path = What to open in the window: an effect, a Creator 2.0 script, a preset, a material, a scene or a project folder
cli_option_force = Replace any file, and not only a picture, a preset, a material or spritefx's own unedited output
cli_option_lang = The language of messages [default: the system's]
cli_option_path = An effect, a Creator 2.0 script, a preset or a material
cli_option_check_paths = Effects, Creator 2.0 scripts, presets, materials, or folders to search
cli_option_runtime = Also draw each effect, to find what breaks only in the game (needs a GPU, or a software one)
cli_option_deny = Fail on warnings too
cli_option_allow = Silence a code, as `// spritefx-allow CODE` does in one file; repeatable
cli_option_format = `short` prints a line for each finding, for editors; `json` prints one object a line
cli_option_convert_path = A project's folder; or an effect older than 3.6, a 2.0 script, Shadertoy code, or a preset or material that uses one
cli_option_convert_output = The .effect to write or, for a project, the folder
cli_option_export_output = What to write: a preset (.json), a material (.mtl), a stack as one effect (.effect) or a component (.ts)
cli_option_glsl = Add each pass's GLSL, with includes and macros expanded
cli_option_render_output = What to write: .png, .gif, .apng, .webp, a sequence (f%04d.png) or a sprite sheet (.plist)
cli_option_frames = How many frames, from --time or else the loop's start [default: the loop's length]
cli_option_fps = Frames a second
cli_help_picture = Picture
cli_option_sprite = The sprite's picture: PNG, JPEG, WebP, BMP or TGA, a .plist atlas or an .anim clip
cli_option_frame = Which frame of the atlas or clip [default: the first]
cli_option_play = Play frames of the atlas, or numbered pictures: walk_1..walk_8, or .. for all
cli_option_play_fps = How many of those frames play in a second [default: 12]
cli_option_type = How the frame covers the node [default: simple]
cli_option_layer = Add an effect, preset or material as a layer on top; repeatable
cli_option_packed = Draw the sprite from the dynamic atlas, among neighbours
cli_option_wrap = What the sprite's picture reads past its edge [default: from its .meta, or clamp]
cli_option_size = The node's size in pixels [default: the sprite's]
cli_option_canvas = The canvas's size in pixels [default: the node's]
cli_option_time = The time on the effect's clock
cli_option_background = The colour behind the sprite [default: transparent]
cli_option_color = The node's colour and opacity
cli_option_technique = Which technique to draw, counted from 0
cli_option_shader = Which shader of a Creator 2.0 script
cli_option_dialect = Read the effect as 3.x, 2.x, 2.1 or 2.0 [default: detected]
cli_option_chunks = Use the chunks of your own Creator install
cli_option_set = Set a property: name=0.5, name=0.5,0.25, name=#ff8000, name=noise.png or name=gradient:#000000,#ff8000
cli_option_define = Set a macro: NAME=true, NAME=4 or NAME=word
cli_option_clip = Play this clip from time 0; an animation then lasts as long as the clip
cli_slow_search = the effect is too slow to draw here; `spritefx check --runtime` waits for the whole search
cli_hazards_unchecked = the material is saved, and its hazards are unchecked: { $reason }
cli_material_hazard_help = the material is saved; `spritefx fix --runtime { $material }` cures its effect
