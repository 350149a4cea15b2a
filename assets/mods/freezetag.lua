-- Freeze tag for OpenArena. A player who would be killed freezes instead, until a team mate has stood beside them for
-- three seconds. A team that freezes all of its enemies wins the round, and `fraglimit` rounds win the match.

assert(mod.game == "arena", "freeze tag is for OpenArena's rules")

local THAW_MS, THAW_RANGE, AN_HOUR = 3000, 100, 3600000

mod.extend("player", { fields = { frozen = false, helped_since = false } })
mod.set("g_gametype", 21)

local function set_frozen(player, frozen)
  player.frozen, player.helped_since = frozen, false
  player.move_type = frozen and "frozen" or "normal"
  player.health = 100
  player:set_powerup("battle_suit", frozen and AN_HOUR or 0) -- for the shell that clients draw
end

local function thaw_if_helped(player)
  for _, mate in ipairs(level.near(player.origin, THAW_RANGE)) do
    if mate.is_living and mate.team == player.team and not mate.frozen then
      player.helped_since = player.helped_since or level.now()
      if level.now() - player.helped_since >= THAW_MS then
        set_frozen(player, false)
        mate.score = mate.score + 1
        level.announce(("%s^7 thawed %s"):format(mate.name, player.name), "console")
      end
      return
    end
  end
  player.helped_since = false
end

mod.game_type {
  number = 21,
  name = "freeze",
  title = "freeze tag",
  teams = true,
  limit = "fraglimit",

  start = function()
    for _, player in ipairs(level.players()) do player.frozen = false end
  end,

  frame = function()
    local size, free = { red = 0, blue = 0 }, { red = 0, blue = 0 }
    for _, player in ipairs(match.ranked_players()) do
      if player.frozen and player.is_living then thaw_if_helped(player) end
      size[player.team] = size[player.team] + 1
      if not player.frozen then free[player.team] = free[player.team] + 1 end
    end
    for team, enemy in pairs { red = "blue", blue = "red" } do
      if size[team] > 0 and free[team] == 0 then
        if free[enemy] > 0 then match.add_team_score(enemy) end
        level.announce(("The %s team is frozen"):format(team))
        match.restart_round(3000)
      end
    end
  end,

  -- Whoever dies all the same, in lava or by their own hand, comes back frozen.
  kill = function(victim)
    if victim.frozen then victim:set_powerup("battle_suit", 0) end -- or it would be dropped
    victim.frozen = true
  end,

  on = {
    damage = function(target)
      if target.is_living and target.frozen then return false end
    end,
    lethal_damage = function(target, hit)
      local attacker = hit.attacker
      if not (target.is_living and attacker.is_player and attacker.team ~= target.team) then return end
      set_frozen(target, true)
      attacker.score = attacker.score + 1
      level.announce(("%s^7 froze %s"):format(attacker.name, target.name), "console")
      return false
    end,
    player_spawn = function(player)
      if player.frozen and player.is_living then set_frozen(player, true) end
    end,
  },
}
