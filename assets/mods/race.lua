-- A race timer that keeps the ten best times of each map. The clock runs from leaving a race_start to touching a
-- race_finish, and players type `times` for the list. It works in both games.

local PLACES = 10

local function best_times()
  return storage.get("times/" .. level.map()) or {}
end

local function in_seconds(ms)
  return ("%.3f s"):format(ms / 1000)
end

-- Returns the place that the time takes, or nil. A name is listed once, with its best time.
local function enter(name, ms)
  local times = best_times()
  for place, entry in ipairs(times) do
    if entry.name == name then
      if entry.ms <= ms then return nil end
      table.remove(times, place)
      break
    end
  end
  local place = 1
  while times[place] and times[place].ms <= ms do place = place + 1 end
  if place > PLACES then return nil end
  table.insert(times, place, { name = name, ms = ms })
  times[PLACES + 1] = nil
  storage.set("times/" .. level.map(), times)
  return place
end

local function gate(classname, help, touch)
  mod.class(classname, {
    help = help,
    keys = { radius = { default = 48, help = "Half the width of the box that counts." } },
    spawn = function(self)
      self.mins, self.maxs = vec(-1, -1, -1) * self.radius, vec(1, 1, 1) * self.radius
      self.solid = "trigger"
    end,
    touch = touch,
  })
end

gate("race_start", "A player's clock starts as they leave it.", function(_, player)
  player.race_started = level.now()
end)

gate("race_finish", "Stops a player's clock.", function(_, player)
  if not player.race_started then return end
  local ms = level.now() - player.race_started
  player.race_started = false
  local place = enter(player.name, ms)
  level.announce(("%s^7 finished in %s%s"):format(player.name, in_seconds(ms), place and ", place " .. place or ""))
end)

mod.extend("player", { fields = { race_started = false } })
mod.on("player_spawn", function(player) player.race_started = false end)

mod.command("times", function(player)
  for place, entry in ipairs(best_times()) do
    player:tell(("%d. %s^7 %s"):format(place, entry.name, in_seconds(entry.ms)), "console")
  end
end)
