-- Example tests that play the built-in level. Run it with: gentity test assets/tests/demo.lua

test("the Allies bring the cart into the depot", function()
  local able = join { name = "Able", team = "allies", class = "engineer" }

  able:build("nest")
  expect_announcement("The Allies have built the gun nest!")

  able:escort("cart")
  expect_announcement("The cart is waiting for the gate!")

  able:plant("gate")
  expect_announcement("The Allies have blown the depot gate!")
  expect_gone("gate")

  able:escort("cart")
  expect_announcement("The Allies have brought the cart into the depot!")
  expect_winner("allies")
  expect_no_warnings()
end)

test("the Axis hold the depot by defusing", function()
  local able = join { team = "allies", class = "engineer" }
  local anton = join { team = "axis", class = "engineer" }

  anton:defuse(able:plant("gate"))
  expect_announcement("Dynamite defused near the depot gate!")
  expect_no_announcement("blown the depot gate", 40000)
  expect_winner("axis", 5 * 60000)
end)

test("the hut's door opens for whoever walks up to it", function()
  local visitor = join { team = "allies" }

  visitor:go_to(vec(768, 0, 24))
  expect_closed("hut_door", 0)
  visitor:walk_to(vec(768, 500, 24))
  expect_open("hut_door")
  expect_closed("hut_door")
end)
