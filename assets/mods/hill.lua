-- King of the hill for OpenArena: a team scores for each second in which it alone stands at the hill.
-- A map can place a misc_hill. Any other map gets one at a spawn point.

mod.setting("hill_limit", { default = 60, help = "The seconds that win." })

mod.class("misc_hill", {
  help = "The place to hold.",
  keys = { radius = { default = 128, help = "How far the hill reaches." } },
  spawn = function(self)
    self.model = "models/flags/n_flag.md3"
    self:think(1000)
  end,
  think = function(self)
    local present = {}
    for _, entity in ipairs(level.near(self.origin, self.radius)) do
      if entity.is_living then present[entity.team] = true end
    end
    if present.red ~= present.blue and match.game_type() == "hill" and not match.outcome() then
      local team = present.red and "red" or "blue"
      match.set_team_score(team, match.team_score(team) + 1)
    end
    self:think(1000)
  end,
})

mod.game_type({
  number = 23,
  name = "hill",
  title = "king of the hill",
  teams = true,
  limit = "hill_limit",
  start = function()
    local spots = level.find("info_player_deathmatch")
    if #level.find("misc_hill") == 0 then level.spawn("misc_hill", spots[math.random(#spots)].origin) end
  end,
})
mod.set("g_gametype", 23)
