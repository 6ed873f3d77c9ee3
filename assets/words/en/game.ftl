game_added = this script was added to the project: it tells effects their frame, and plays drivers and clips. No node needs it as a component
game_no_project = this material needs the SpriteFx script for packed or trimmed sprites, drivers and clips; saving it in a project's assets folder adds the script
game_old_creator = the SpriteFx script needs Creator 2.4, or 3.6 or later, and this material is for { $version }
game_old_creator_help = without it, an effect is right only on an image that is in no atlas, and drivers and clips do not play
game_edited = this script is out of date, and was left as it is because it has been edited
game_edited_help = delete it and save the material again, or pass --force
game_unknown_motion = this script holds drivers or clips that were not opened with the material, so it was left as it is
game_unknown_motion_help = they are edited from the project's .spritefx folder, so bring that back; or delete the script and save again
