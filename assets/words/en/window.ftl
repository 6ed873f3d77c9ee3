preferences_graphics = Graphics
