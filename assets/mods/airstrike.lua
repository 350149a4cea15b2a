-- W:ET's air strike, for OpenArena too.
--
-- A player types `airstrike` (try `\bind g airstrike`) to throw a canister. If it lies under open sky, a plane drops a
-- line of bombs across it. The server's console has `airstrike X Y Z`, and maps have `target_airstrike`. Clients need
-- nothing new: they see a grenade, rockets and their explosions.

mod.setting("airstrike_recharge", { default = 30, help = "Seconds that a player waits between two canisters." })
mod.setting("airstrike_planes", { default = 2, help = "How many strikes may be under way at once." })
mod.setting("airstrike_damage", { default = 200, help = "Of each bomb, at its center." })
mod.setting("airstrike_radius", { default = 300, help = "Of each bomb's blast." })
mod.setting("airstrike_needs_sky", { default = true, help = "With 0, bombs fall from a ceiling too." })

local BOMBS = 10
local SPACING = 150
local SCATTER = 75
local BOMB_SPEED = 1400
local HIGHEST_RELEASE = 1000
local THROW_SPEED = 700

local UP = vec(0, 0, 1)

-- Clients draw the canister and the bombs as the missiles of these weapons.
local CANISTER = mod.game == "arena" and "grenade" or "smoke_canister"
local BOMB = mod.game == "arena" and "rocket" or "panzerfaust"

local function tell(caller, text)
  if caller and caller.alive then
    caller:tell(text, "chat")
  else
    print(text)
  end
end

local function up_to(spread)
  return (2 * math.random() - 1) * spread
end

-- Returns the place from which a bomb is dropped on this point, or nil if the point is under cover.
local function release_above(point)
  local roof = level.trace(point, point + UP * 8192)
  if not roof then
    return point + UP * HIGHEST_RELEASE
  elseif not roof.start_solid and (roof.sky or not level.setting("airstrike_needs_sky")) then
    return point + UP * math.max(math.min(roof.point.z - point.z - 8, HIGHEST_RELEASE), 0)
  end
end

mod.class("airstrike_bomb", {
  help = "Falls from the plane, and goes off on contact.",
  shape = "runtime",
  think = function(self)
    self:explode()
  end,
})

mod.class("airstrike_plane", {
  help = "Flies unseen across the mark, and drops a bomb every 100 ms.",
  shape = "runtime",
  fields = { caller = false, above_mark = vec(), step = vec(), bombs = BOMBS },
  think = function(self)
    local release = self.origin + vec(up_to(SCATTER), up_to(SCATTER), 0)
    -- Skip the bomb if a wall is between its release point and the point above the mark.
    if not level.trace(self.above_mark, release) then
      local bomb = level.spawn("airstrike_bomb", release)
      if bomb then
        bomb:launch({
          velocity = UP * -BOMB_SPEED,
          weapon = BOMB,
          owner = self.caller,
          damage = level.setting("airstrike_damage"),
          splash_damage = level.setting("airstrike_damage"),
          splash_radius = level.setting("airstrike_radius"),
          means = "rocket_splash",
        })
        bomb:think(10000)
      end
    end
    self.origin = self.origin + self.step
    self.bombs = self.bombs - 1
    if self.bombs > 0 then
      self:think(100)
    else
      self:free()
    end
  end,
})

-- Sends a plane over the mark, at a right angle to the caller's line of sight, give or take 30 degrees.
local function call_plane(mark, caller, sight_yaw)
  if #level.find("airstrike_plane") >= level.setting("airstrike_planes") then
    return tell(caller, "HQ: All our planes are busy.")
  end
  local release = release_above(mark + UP)
  if not release then
    return tell(caller, "Pilot: Aborting, your smoke is under cover.")
  end
  local side = math.random(2) == 1 and 90 or -90
  local step = vec(0, sight_yaw + side + up_to(30), 0):axes() * SPACING
  local plane = level.spawn("airstrike_plane", release - step * (BOMBS / 2))
  if plane then
    tell(caller, "Pilot: Target in sight, starting my run.")
    plane.caller = caller
    plane.above_mark = release
    plane.step = step
    plane:think(1000)
  end
end

mod.class("airstrike_canister", {
  help = "Marks the target, calls the plane after three seconds, and then burns out.",
  shape = "runtime",
  fields = { sight_yaw = 0 },
  thinks = {
    call = function(self)
      call_plane(self.origin, self.owner, self.sight_yaw)
      self:think(2000, "burn_out")
    end,
    burn_out = function(self)
      self:explode()
    end,
  },
})

mod.class("target_airstrike", {
  help = "When used, calls an air strike on itself. The bombs fall in a line across its angle.",
  use = function(self, _, activator)
    local is_player = activator and activator.alive and activator.is_player
    call_plane(self.origin, is_player and activator or nil, self.angles.y)
  end,
})

mod.extend("player", { fields = { next_airstrike = 0 } })

mod.command("airstrike", function(player)
  if player.team == "spectator" or player.health <= 0 then
    return
  end
  local wait = player.next_airstrike - level.now()
  if wait > 0 then
    return tell(player, ("HQ: Your next air strike is ready in %d s."):format(math.ceil(wait / 1000)))
  end
  local canister = level.spawn("airstrike_canister", player.eye)
  if canister then
    player.next_airstrike = level.now() + level.setting("airstrike_recharge") * 1000
    canister.sight_yaw = player.angles.y
    canister:launch({
      velocity = (player.angles:axes() + UP * 0.2):normalized() * THROW_SPEED,
      gravity = true,
      bounce = "half",
      weapon = CANISTER,
      owner = player,
    })
    canister:think(3000, "call")
  end
end)

mod.console("airstrike", function(words)
  local x, y, z = tonumber(words[1] or ""), tonumber(words[2] or ""), tonumber(words[3] or "")
  if #words ~= 3 or not (x and y and z) or math.max(math.abs(x), math.abs(y), math.abs(z)) > 65536 then
    return print("usage: airstrike X Y Z")
  end
  call_plane(vec(x, y, z), nil, math.random(360))
end)
