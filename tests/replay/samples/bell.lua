-- The samples' mod: a class with a field, and a table of state.
mod.class("sample_bell", {
  fields = { rings = 0 },
  spawn = function(self)
    self:think(1000)
  end,
  think = function(self)
    self.rings = self.rings + 1
    state.lots[self.rings] = math.random(100)
    self:think(1000)
  end,
})

mod.on("start", function()
  state.lots = {}
end)
