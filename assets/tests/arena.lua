-- Example tests of OpenArena's rules and of a mod's class, on an empty floor.
-- Run it with: gentity test assets/tests/arena.lua

map("floor.map", {
  game = "arena",
  settings = { fraglimit = 1 },
  entities = {
    { classname = "info_player_deathmatch", origin = vec(-896, 400, 24) },
    { classname = "info_player_deathmatch", origin = vec(-896, 600, 24) },
    { classname = "weapon_railgun", origin = vec(-600, 400, 24) },
  },
})

test("a railgun wins the duel", function()
  local sarge = join { name = "Sarge" }
  local major = join { name = "Major" }
  major:go_to(vec(-200, 400, 24))

  sarge:go_to(vec(-800, 400, 24))
  sarge:walk_to("weapon_railgun")
  sarge:select("railgun")
  sarge:shoot(major)
  expect_event { kind = "pain", entity = major, text = "railgun" }
  sarge:shoot(major)
  expect_winner("Sarge")
end)

test("a sentry shoots until it is switched off", { mods = { "../mods/sentry.lua" } }, function()
  local sentry = spawn("misc_sentry", { origin = vec(-400, 600, 40), range = 300 })
  local sarge = join()

  sarge:go_to(vec(-600, 600, 24))
  expect_event { kind = "pain", entity = sarge, text = "misc_sentry" }
  sentry:use()
  expect_equal(sentry.on, false, "the sentry's switch")
  expect_no_event({ kind = "pain", entity = sarge }, 3000)
end)
