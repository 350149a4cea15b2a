-- Homing rockets for OpenArena: a rocket follows the enemy who was nearest to the crosshair as it was fired.

local TURN = 0.35 -- The share of the way to its prey by which a rocket turns, ten times a second.
local LEAST_AIM = 0.8 -- The cosine of the widest angle at which it locks on.

mod.tune_weapon("rocket", { speed = 600 })

local function prey_of(rocket, shooter)
  local prey, best = nil, LEAST_AIM
  for _, player in ipairs(level.players()) do
    local is_enemy = player ~= shooter and (player.team == "free" or player.team ~= shooter.team)
    local aim = (player.center - rocket.origin):normalized():dot(rocket.velocity:normalized())
    if is_enemy and player.is_living and aim > best and not level.trace(rocket.origin, player.center) then
      prey, best = player, aim
    end
  end
  return prey
end

mod.on("launch", function(missile, shooter)
  local prey = missile.classname == "rocket" and shooter and shooter.is_player and prey_of(missile, shooter)
  if prey then level.after(100, "steer", { rocket = missile, prey = prey }) end
end)

mod.timer("steer", function(chase)
  local rocket, prey = chase.rocket, chase.prey
  if not (rocket.in_play and prey.is_player and prey.is_living) then return end
  local heading, wanted = rocket.velocity:normalized(), (prey.center - rocket.origin):normalized()
  rocket.velocity = (heading + (wanted - heading) * TURN):normalized() * rocket.velocity:length()
  level.after(100, "steer", chase)
end)
