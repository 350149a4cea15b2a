-- Second wind for W:ET: a wounded player whose charge bar is full gets up alone, and learns from it.
-- It is an example of wounds, charge, skills and timers.

local DELAY = 4000

mod.on("death", function(player)
  if not player.is_wounded or player.charge < 1 then return end
  player:tell("Hold on...")
  level.after(DELAY, "get_up", player)
end)

mod.timer("get_up", function(player)
  if not (player.is_player and player.is_wounded and player:revive(25)) then return end
  player.charge = 0
  player.spawn_protection = 1000
  player:set_powerup("adrenaline", 5000)
  player:add_skill_points("battlesense", 2)
end)
