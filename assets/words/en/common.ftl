list_comma = { ", " }
did_you_mean = did you mean "{ $name }"?
level_error = error
level_warning = warning
level_note = note
level_help = help
