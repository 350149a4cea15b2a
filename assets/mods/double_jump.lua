-- A second jump in the air, for either game. It is an example of keys and movement.

mod.setting("double_jump_speed", { default = 300, help = "How fast the second jump goes up." })
mod.extend("player", { fields = { can_jump = false } })

mod.on("press", function(player, key)
  if key ~= "jump" or player.move_type ~= "normal" then return end
  if not player.is_on_ground and player.can_jump then
    player.velocity = vec(player.velocity.x, player.velocity.y, level.setting("double_jump_speed"))
  end
  player.can_jump = player.is_on_ground
end)
