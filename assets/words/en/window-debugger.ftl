debugger_command = Probe a pixel
debugger_close = Stop probing
debugger_show_pixels = Show the pixels
debugger_hint = Click a pixel for its values, or a word in the source to see it here.
debugger_reading = Reading the values…
debugger_back = Back to the picture (Esc)
debugger_marks = Mark NaNs, infinities and undefined results
debugger_stretch = Stretch the range from black to white
debugger_pin = Pin as a thumbnail
debugger_unpin = Unpin
debugger_too_many_pins = { $limit } values are pinned already. Unpin one first.
debugger_pinned = Pinned: { $code }, line { $line }
debugger_show = Show { $code }, line { $line }
debugger_line = line { $line }
debugger_range = The least and the greatest value in the picture
debugger_no_value = No pixel has a finite value here.
debugger_values = Line { $line } gives { $values }
debugger_not_run = not run at this pixel
debugger_missed = outside the sprite's mesh
debugger_discarded = discarded
debugger_pass = Pass { $pass }
debugger_listed_pass = The pass whose values are listed
debugger_turns =
    { $count ->
        [one] { $count } turn
       *[other] { $count } turns
    }
debugger_turn = turn { $chosen } of { $count }
debugger_calls = { $count } calls
debugger_call = call { $chosen } of { $count }
debugger_previous_turn = Previous turn
debugger_next_turn = Next turn
debugger_previous_call = Previous call
debugger_next_call = Next call
debugger_all_turns = Show all turns and calls again
debugger_stepper_tip = Step with the arrows, or drag. Click for the last values again.
debugger_cost = Line { $line } does { $percent }% of this pixel's work.
debugger_repeated = `{ $code }` is the same for every pixel. Work it out in the vertex program, or in a script that sets a property.
