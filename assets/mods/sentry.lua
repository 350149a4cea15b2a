-- A gun that a mapper places: it turns toward the nearest player in sight, and shoots. It works in both games.
-- It is an example of a class with keys, spawnflags, named thinks and most of the callbacks.

local MUZZLE = vec(0, 0, 16)
local SCAN_MS = 100

local function is_prey(self, entity)
  return entity.is_player and entity.health > 0 and entity.team ~= self.spares
end

local function nearest_in_sight(self, muzzle)
  local nearest, least
  for _, entity in ipairs(level.near(muzzle, self.range)) do
    if is_prey(self, entity) then
      local distance = muzzle:distance(entity.center)
      if (not least or distance < least) and not level.trace(muzzle, entity.center) then
        nearest, least = entity, distance
      end
    end
  end
  return nearest
end

local function set_up(self)
  self.health = self.full_health
  self.damageable = true
  self.visible = true
  self.solid = "body"
  self.prey = false
  self:think(SCAN_MS)
end

mod.class("misc_sentry", {
  help = "Shoots at players. A use switches it off or on. When it is destroyed it fires its targets.",
  keys = {
    range = { default = 800, help = "How far it sees." },
    dmg = { default = 15, help = "Of each shot." },
    wait = { default = 0.5, help = "Seconds between shots, and before the first." },
    respawn = { default = -1, help = "Seconds until a destroyed one is back; -1 is never." },
    spares = { default = "", help = "A team that it leaves alone: red, blue, axis or allies." },
  },
  spawnflags = {
    start_off = { bit = 1, help = "Waits for a use." },
  },
  fields = { on = true, prey = false, full_health = 0 },

  spawn = function(self)
    self.full_health = self.health > 0 and self.health or 100
    self.on = not self:has_spawnflag("start_off")
    self.mins, self.maxs = vec(-16, -16, -16), vec(16, 16, 16)
    self.model = "models/weapons2/machinegun/machinegun.md3"
    set_up(self)
  end,

  think = function(self)
    local muzzle = self.origin + MUZZLE
    self.prey = self.on and nearest_in_sight(self, muzzle) or false
    if self.prey then
      self.angles = (self.prey.center - muzzle):angles()
      self:think(math.max(self.wait, 0.05) * 1000, "shoot")
    elseif self.on then
      self:think(SCAN_MS)
    end
  end,

  thinks = {
    shoot = function(self)
      self:think(0)
      if not (self.on and self.prey.alive) then
        return
      end
      local muzzle, aim = self.origin + MUZZLE, self.prey.center
      local hit = level.trace(muzzle, aim, { hits = "shot", pass = self })
      level.effect("rail", hit and hit.point or aim, { from = muzzle })
      if hit then
        hit.entity:hurt(self.dmg, { attacker = self, means = "target_laser", direction = aim - muzzle })
      end
    end,
    come_back = function(self)
      level.effect("teleport_in", self.origin)
      set_up(self)
    end,
  },

  use = function(self)
    self.on = not self.on
    if self.damageable then
      self:think(0)
    end
  end,

  pain = function(self, hit)
    if hit.attacker.is_player then
      self.angles = (hit.attacker.center - self.origin):angles()
    end
  end,

  die = function(self, hit)
    self.damageable = false
    self.visible = false
    self.solid = "none"
    level.effect("explosion", self.origin)
    self:fire_targets(hit.attacker)
    if not self.alive then
      return
    elseif self.respawn >= 0 then
      self:think(self.respawn * 1000, "come_back")
    else
      self:free()
    end
  end,
})
