-- Example tests of two game types that mods declare. Run it with: gentity test assets/tests/game_types.lua

map("floor.map", {
  game = "arena",
  mods = { "../mods/freezetag.lua" },
  settings = { fraglimit = 2 },
  entities = {
    { classname = "info_player_deathmatch", origin = vec(-896, 200, 24) },
    { classname = "info_player_deathmatch", origin = vec(-896, 400, 24) },
    { classname = "info_player_deathmatch", origin = vec(-896, 600, 24) },
  },
})

test("a frozen player stays put and unhurt until a team mate thaws them", function()
  local sarge = join { name = "Sarge", team = "red" }
  local major = join { name = "Major", team = "blue" }
  local grism = join { name = "Grism", team = "blue" }
  major:go_to(vec(-200, 400, 24))
  sarge:go_to(vec(-400, 400, 24))

  sarge:shoot(major, 4000)
  expect_announcement("froze Major")
  local place = major.origin
  major:hold("forward", 1000)
  expect_near(major.origin, place, 1, "the frozen player's place")
  expect_equal(major.health, 100, "the frozen player's health")

  grism:go_to(place + vec(0, 60, 0))
  expect_no_announcement("thawed", 2500)
  expect_announcement("thawed Major", 1000)
  expect_equal(major.move_type, "normal", "the thawed player's move type")
  expect_no_warnings()
end)

test("a frozen player who kills themselves drops no shell, and comes back frozen", function()
  local sarge = join { team = "red" }
  local major = join { team = "blue" }
  join { team = "blue" }

  major:hurt(500, { attacker = sarge })
  major:command("kill")
  expect_equal(#level.find("item_enviro"), 0, "the number of dropped battle suits")
  major:hold("attack", 2500)
  expect_equal(major.move_type, "frozen", "the move type in the next life")
  expect_no_warnings()
end)

test("freezing a whole team wins a round, and two rounds win the match", function()
  local sarge = join { team = "red" }
  local major = join { team = "blue" }

  major:hurt(500, { attacker = sarge })
  expect(function() return match.round() == 2 end, "a second round", 4000)
  expect_equal(match.team_score("red"), 1, "red's score")
  expect_equal(major.move_type, "normal", "the move type in a new round")

  major:command("kill")
  expect_winner("red", 1000)
  expect_no_warnings()
end)

map { mods = { "../mods/kills.lua" }, settings = { killlimit = 2 } }

test("a W:ET round is won by kills of enemies", function()
  local able = join { team = "allies" }
  local baker = join { team = "allies" }
  local anton = join { team = "axis" }
  local bruno = join { team = "axis" }
  wait(4000)

  baker:hurt(500, { attacker = able })
  anton:hurt(500, { attacker = able })
  expect_announcement("Axis 0, Allies 1")
  expect_equal(match.outcome(), nil, "the outcome after one kill")
  bruno:hurt(500, { attacker = able })
  expect_winner("allies", 1000)
  expect_no_warnings()
end)
