-- Karsiah, as it was played in the real game. The folder with karsiah_te2.pk3 is given with --data.
map "karsiah_te2"

test("the Allies transmit both documents", function()
  local engineer = join { team = "allies", class = "engineer" }
  local guard = join { team = "axis", class = "soldier" }

  guard:touch("spawnflag")
  expect_no_announcement("Old City", 1500)
  guard:go_to(vec(1376, -1432, 309))
  engineer:touch("spawnflag")
  expect_announcement("Allies capture the Old City!")

  engineer:plant("the Old City Door")
  expect_announcement("Allies have destroyed the Old City Door!")
  expect_gone("spawnflag")

  -- The carrier falls, and the guard takes the documents home.
  engineer:pick_up("northdocs")
  engineer:go_to(vec(4184, 456, 173))
  engineer:hurt(150, { attacker = guard })
  local dropped = expect_event { kind = "spawn", entity = "team_CTF_redflag", since = level.now() }.entity
  guard:pick_up(dropped)
  expect_event { kind = "script", entity = "northdocs", text = "returned" }

  engineer:pick_up("northdocs")
  engineer:touch("trigger_flagonly_multiple")
  expect_announcement("Allies have transmitted the North Documents!")
  expect_no_event("round_end", 2000)

  engineer:pick_up("southdocs")
  engineer:touch("trigger_flagonly_multiple")
  expect_announcement("Allies have transmitted the South Documents!")
  local both = expect_announcement("Allies have transmitted both Documents!")
  expect_winner("allies")
  expect_equal(level.now() - both.time, 1050, "the time from the transmission to the end")
end)
