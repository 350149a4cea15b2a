-- Gun game for OpenArena: each frag gives the next weapon, and a frag with the last one wins.

local LADDER = { "rocket", "plasma", "lightning", "shotgun", "machinegun", "railgun", "gauntlet" }

mod.set("fraglimit", 0)
mod.extend("player", { fields = { rung = 1 } })

local function arm(player)
  for _, weapon in ipairs(player:weapons()) do
    player:take(weapon)
  end
  player:give(LADDER[player.rung], -1)
  player.weapon = LADDER[player.rung]
end

-- The map's weapons go at the start, and those of the dead as they are dropped.
local function remove_weapons()
  for _, entity in ipairs(level.find()) do
    if entity.classname:find("^weapon_") or entity.classname:find("^ammo_") then entity:free() end
  end
end

mod.on("start", remove_weapons)
mod.on("player_spawn", arm)
mod.on("death", function(victim, hit)
  remove_weapons()
  local killer = hit.attacker
  if not killer.is_player or killer == victim then return end
  if killer.rung == #LADDER then return match.finish(killer, "the last weapon") end
  killer.rung = killer.rung + 1
  killer:tell(("Weapon %d of %d"):format(killer.rung, #LADDER))
  if killer.is_living then arm(killer) end
end)
