new_about = Write a short effect to start from
new_option_output = The new effect
new_option_dialect = Write it for this Creator [default: the project's, or else 3.x]
new_wrote = Wrote { $path }.
new_command = New effect…
new_title = New effect
