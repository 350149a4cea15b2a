-- Tests of the race timer.
-- Run it with: gentity test assets/tests/race.lua

local START, MIDWAY, FINISH = vec(-800, 400, 24), vec(-600, 400, 24), vec(-400, 400, 24)

map("floor.map", {
  game = "arena",
  mods = { "../mods/race.lua" },
  entities = {
    { classname = "info_player_deathmatch", origin = vec(-896, 600, 24) },
    { classname = "info_player_deathmatch", origin = vec(-896, 200, 24) },
    { classname = "race_start", origin = START },
    { classname = "race_finish", origin = FINISH },
  },
})

local function race(player, ms)
  player:go_to(START)
  player:go_to(MIDWAY)
  wait(ms)
  player:go_to(FINISH)
  return expect_announcement(player.name .. "^7 finished", 1000).text
end

test("the best times outlast a restart", function()
  local ann, bob = join { name = "Ann" }, join { name = "Bob" }
  expect(race(ann, 2000):find("in 2%.%d+ s, place 1"), "the first time to lead")
  restart()
  expect(race(bob, 3000):find("place 2"), "Bob to be behind Ann's time")
  expect(not race(bob, 4000):find("place"), "a slower run to count for nothing")
  expect(race(bob, 1000):find("place 1"), "Bob to take the lead")
  bob:command("times")
  expect_no_warnings()
end)

test("a death stops the clock", function()
  local ann = join { name = "Ann" }
  ann:go_to(START)
  ann:go_to(MIDWAY)
  ann:command("kill")
  ann:go_to(FINISH)
  expect_no_announcement("finished", 500)
end)
