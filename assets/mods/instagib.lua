-- Instagib for OpenArena: everyone has a railgun that kills with one shot, and there is nothing to pick up.
-- It is an example of tuning weapons, changing settings, extending a class, hooks, and `state`.

assert(mod.game == "arena", "instagib is for OpenArena's rules")

mod.setting("instagib_spree", { default = 5, help = "Every so many frags in one life are announced." })

mod.tune_weapon("railgun", { damage = 1000 })
mod.tune_weapon("gauntlet", { damage = 1000 })
mod.set("g_spawnprotect", 1000)

local PICKUPS = {
  weapon_ = "shotgun machinegun grenadelauncher rocketlauncher lightning railgun plasmagun bfg grapplinghook "
    .. "nailgun prox_launcher chaingun",
  ammo_ = "shells bullets grenades cells lightning rockets slugs bfg nails mines belt",
  item_ = "armor_shard armor_combat armor_body health_small health health_large health_mega quad enviro regen",
  holdable_ = "medkit kamikaze",
}
for prefix, names in pairs(PICKUPS) do
  for name in names:gmatch("%S+") do
    mod.set("disable_" .. prefix .. name, true)
  end
end

mod.extend("player", { fields = { spree = 0 } })

mod.on("start", function()
  state.record = { frags = 0 }
end)

mod.on("player_spawn", function(player)
  player.spree = 0
  player:take("machinegun")
  player:give("railgun", -1)
  player.weapon = "railgun"
end)

mod.on("damage", function(_, hit)
  if hit.means == "falling" then
    return false
  end
end)

mod.on("death", function(victim, hit)
  local killer = hit.attacker
  if not killer.is_player or killer == victim then
    return
  end
  killer.spree = killer.spree + 1
  if killer.spree % math.max(level.setting("instagib_spree"), 1) == 0 then
    level.announce(("%s^7 has %d frags in a row"):format(killer.name, killer.spree))
  end
  if killer.spree > state.record.frags then
    state.record = { frags = killer.spree, name = killer.name }
  end
end)

mod.command("record", function(player)
  local record = state.record
  player:tell(record.name and ("%s^7 had %d in a row"):format(record.name, record.frags) or "No frags yet", "console")
end)
