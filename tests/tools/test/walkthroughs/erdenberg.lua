-- Erdenberg, as it was played in the real game. The folder with erdenberg_t2.pk3 is given with --data.
map "erdenberg_t2"

test("the Allies destroy both guns", function()
  local engineer = join { team = "allies", class = "engineer" }

  engineer:touch("forward_flag")
  expect_announcement("The Allies have captured the forward bunker!")

  engineer:plant("The Main Entrance")
  expect_announcement("Main Gate has been destroyed!")
  expect_gone("forward_flag")

  engineer:build("The Command Post")
  expect_announcement("Allied Command Post constructed. Charge speed increased!")

  engineer:plant("flak88_1")
  expect_announcement("The East Flak88 has been destroyed!")
  expect_no_event("round_end", 5000)

  engineer:plant("flak88_2")
  local last_gun = expect_announcement("The West Flak88 has been destroyed!")
  local both = expect_announcement("Both Flak88 guns have been destroyed!")
  expect_equal(both.time - last_gun.time, 550, "the pause between the two announcements")
  expect_winner("allies")
  expect_equal(level.now() - last_gun.time, 1600, "the time from the last gun to the end")
end)

test("the Axis win when nothing is done", function()
  expect_winner("axis", 12 * 60000)
end)
