-- What a rules file can use: see docs/your-own-game.md.
std = "lua54"
globals = { "play" }
read_globals = { "rules", "d6", "d", "roll", "dice", "hits", "chance", "pick", "shuffle", "count", "record",
                 "end_turn", "end_stage", "tell", "heading" }
