-- Example tests that play both rounds of stopwatch on the built-in level.
-- Run it with: gentity test assets/tests/stopwatch.lua

map { settings = { g_gametype = 3 } }

local function take_the_depot(engineer)
  engineer:plant("gate")
  expect_gone("gate")
  engineer:escort("cart")
  expect_winner("allies")
end

test("the faster attackers win the match", function()
  local able = join { team = "allies", class = "engineer" }
  local anton = join { team = "axis", class = "engineer" }

  wait(20000)
  take_the_depot(able)
  local clock = match.round_outcome().time
  expect_equal(match.outcome(), nil, "the match's outcome after one round")

  next_round()
  expect_equal(anton.team, "allies", "the team of the first round's defender")
  expect_equal(match.status().time_limit, clock, "the time to beat")
  take_the_depot(anton)
  expect_match_winner(anton.team)
  expect_no_warnings()
end)

test("the first attackers win it by holding out for their own time", function()
  local able = join { team = "allies", class = "engineer" }
  take_the_depot(able)
  next_round()
  expect_match_winner(able.team, match.status().time_limit)
end)
