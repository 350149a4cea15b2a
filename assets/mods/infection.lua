-- Infection for OpenArena: one of the red team turns blue, and so does whoever dies after that. Red wins by lasting.
-- It is an example of teams, models, speed and timers.

local OUTBREAK, RESCUE = 10000, 120000

mod.game_type({
  number = 22,
  name = "infection",
  teams = true,
  start = function()
    state.begun = false
    level.after(OUTBREAK, "outbreak")
  end,
  choose_team = function(_, wish)
    return wish == "spectator" and wish or state.begun and "blue" or "red"
  end,
  outcome = function()
    for _, player in ipairs(level.players()) do
      if player.team == "red" then return false end
    end
    return state.begun and "blue"
  end,
  on = {
    death = function(player)
      if state.begun then player.team = "blue" end
    end,
    player_spawn = function(player)
      if player.team == "red" then return end
      player.model, player.speed, player.gravity = "skelebot", 400, 500
      player.max_health, player.health = 200, 200
      player:take("machinegun")
      player.weapon = "gauntlet"
    end,
    pickup = function(player)
      return player.team == "red"
    end,
  },
})
mod.set("g_gametype", 22)

mod.timer("outbreak", function()
  local players = match.ranked_players()
  if #players < 2 then return level.after(OUTBREAK, "outbreak") end
  local first = players[math.random(#players)]
  state.begun = true
  first.team = "blue"
  level.announce(first.name .. "^7 is infected")
  level.after(RESCUE, "rescue")
end)

mod.timer("rescue", function()
  match.finish("red", "survival")
end)
