problems_no_problems = No problems
problems_unchecked = Not fully checked
problems_none_hint = Errors and warnings appear here each time you save the effect.
problems_more = { $more } more

viewer_defaults_left_out = A header cannot hold these, so they stay in the preset: { $names }
viewer_defaults_unchanged = No tuned number differs from its default
viewer_defaults_question = { $file } gets new defaults for { $names }. Every material that does not set them changes too.
viewer_defaults_written = Defaults written to the effect: { $count }
viewer_change_effects_file = Change the effect's file?
viewer_write_defaults = Write defaults
viewer_vertex_glsl = Pass { $pass }, vertex GLSL
viewer_fragment_glsl = Pass { $pass }, fragment GLSL
viewer_shown_source = Shown source
