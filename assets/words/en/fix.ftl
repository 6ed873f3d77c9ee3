fix_builtin = a built-in effect is never changed
fix_merged_stack = this effect was merged from a stack, and an edit would block its next save; fix the stack's preset and save it again
fix_rectangle_uniform = the effect remaps its UV by "{ $uniform }", and now gets its frame as well; leave that at the whole texture, or the rectangle is applied twice
fix_not_for_sprites = this effect is not written for sprites, so it is not rewritten for their hazards
fix_no_device = the hazards are unchecked: with no graphics adapter the proof by drawing was skipped, so no cure for them was written
fix_cannot_draw = the hazards are unchecked, because this cannot be drawn: { $reason }
fix_not_cured = not cured: { $reason }
fix_offered = a cure was found and not applied: { $reason }

fix_old_format = only 3.x and 2.x effects are rewritten; run `spritefx convert` first
fix_nothing_to_rewrite = the cause is not in any code that the cure knows how to rewrite
fix_engine_entry = the entry function is in one of the engine's chunks
fix_unknown_blending = no change of colour fades a sprite under this pass's blending
fix_breaks = the rewritten effect has an error: { $error }
fix_remains = the hazard is still there after the rewrite: { $symptom }
fix_changes_picture = it would change the picture in the editor
fix_changes_variant = it would change the picture in the editor with { $setting }
fix_restarts = the effect was not seen to repeat, so its animation would jump back to the start every { $minutes } minutes
fix_opacity_is_data = the effect uses the node's opacity for something other than fading, and would lose that behaviour
fix_script_sets_rectangle = the effect remaps its UV by "{ $uniform }", which { $script } seems to set, so the rectangle would be applied twice; stop the script from setting it first
fix_too_many_values = each sprite can carry four numbers, which leaves no room for { $names }

fix_cured_atlas = Read the sprite through its frame
fix_cured_uptime = Wrap the time where the picture repeats
fix_cured_precision = Raise the precision to highp
fix_cured_opacity = Apply the node's opacity once
fix_cured_batching = Give each sprite its own animated values
fix_cured_no_script = Add { $script }, which tells effects their frame

cli_about_fix = Cure an effect's mistakes in place, and with --runtime its hazards
fix_option_runtime = Also rewrite each effect to cure what breaks only in the game (needs a GPU, or a software one)
fix_option_only = Cure only this code, such as atlas or EFX2205; repeatable
fix_option_dry_run = Print the changes as a diff, and write nothing
fix_misspelt_code = there is no code "{ $code }"; did you mean "{ $near }"?
fix_unknown_code = there is no code "{ $code }"; `spritefx check` shows each problem's code in square brackets
fix_summary = Cures applied: { $cures }. Files changed: { $files }. Problems left: { $problems }.
fix_summary_dry = Nothing was written. Cures found: { $cures }. Files to change: { $files }. Problems left: { $problems }.
