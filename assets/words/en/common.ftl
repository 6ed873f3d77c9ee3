list_comma = { ", " }
did_you_mean = did you mean "{ $name }"?
untranslated = { $words }
