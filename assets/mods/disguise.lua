-- Disguises for OpenArena: the command `disguise` makes a player look like an armor, until they fire or are hurt.
-- It is an example of visibility, attachments and wrappers.

mod.class("misc_disguise", { shape = "runtime" })

local function unmask(player)
  if not player.disguise then return end
  player.disguise:free()
  player.disguise = false
  if player.is_living then player.visible, player.speed = true, nil end
end

mod.extend("player", {
  fields = { disguise = false },
  pain = function(self, _, original)
    original()
    unmask(self)
  end,
})

mod.command("disguise", function(player)
  if player.disguise or not player.is_living then return unmask(player) end
  player.disguise = level.spawn("misc_disguise", player.origin)
  player.disguise.model = "models/powerups/armor/armor_red.md3"
  player.disguise:attach(player)
  player.visible, player.speed = false, 120
  player:play_sound("sound/misc/ar2_pkup.wav")
end)

for _, event in ipairs({ "fire", "death", "player_spawn", "leave" }) do
  mod.on(event, unmask)
end
