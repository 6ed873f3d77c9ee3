lsp_about = Serve an editor as a language server, on standard input and output
lsp_protocol = the editor did not speak the Language Server Protocol: { $reason }
lsp_no_shutdown = the editor left without shutting the server down
lsp_not_open = the editor has not opened this file
lsp_nothing_to_preview = there is nothing to preview: this is not an effect, and no effect includes it
lsp_no_preview = the preview could not be started: { $reason }
lsp_nothing_to_rename = there is no name here to rename
lsp_not_own_name = "{ $name }" cannot be renamed: it is not declared here, or GLSL, the engine or the SpriteFx script relies on it
lsp_unusable_name = "{ $name }" cannot be a name: use English letters, digits and _, and no word of GLSL's or the engine's
lsp_name_taken = "{ $name }" already means something else here
lsp_uneditable = editing { $file } would damage it: { $reason }. Save it as UTF-8 first
lsp_unsure_in_macro = a macro has ".{ $name }", which may be this field or a vector's components; rename it by hand
lsp_header_unread = { $file } cannot be read to its end, and may use this name; fix its first error and rename again
lsp_rename_breaks = nothing was renamed, because it would break { $file }: { $reason }
lsp_old_name_left = { $count ->
        [one] 1 file still says
       *[other] { $count } files still say
    } "{ $old }". Where that sets this effect's value, change it to "{ $new }": { $files }
lsp_in_other_file = in { $file }: { $problem }
lsp_fix_all = Apply every cure in this effect
lsp_add_script = Add the SpriteFx script to the project
lsp_open_preview = Open the preview
lsp_technique = technique { $index }
lsp_pass = pass { $index }
lsp_macro_switch = A switch that a material can turn on. It is always defined, so test it with `#if`.
lsp_macro_number = A number from { $min } to { $max } that a material chooses. It starts at { $value }.
lsp_macro_options = A material chooses one of these:
lsp_macro_constant = A macro whose value the engine or the effect fixes.
