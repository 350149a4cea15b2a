-- A W:ET round that is won by kills: the first side to reach `killlimit`, or the one that leads when the time is up.
-- The map's objectives can still be played, but they no longer end the round.

assert(mod.game == "et", "this game type is for W:ET")

mod.setting("killlimit", { default = 25, help = "The kills that win the round; 0 for no limit." })
mod.set("g_gametype", 20)

mod.game_type {
  number = 20,
  name = "kills",
  limit = "killlimit",
  kill = function(victim, hit)
    local side = hit.attacker.is_player and hit.attacker.team
    if (side == "axis" or side == "allies") and side ~= victim.team then
      match.add_team_score(side)
      level.announce(("Axis %d, Allies %d"):format(match.team_score("axis"), match.team_score("allies")), "chat")
    end
  end,
}
