-- Supply Depot, as it was played in the real game. The folder with supply.pk3 is given with --data.
map "supply"

test("the Allies escape with the gold", function()
  local engineer = join { team = "allies", class = "engineer" }

  -- The truck drives while someone is with it, and stops at each gate that stands.
  local function drive_to(stop)
    engineer:escort("truck")
    expect(function()
      return entity("truck").origin:distance(stop) < 1
    end, "the truck to reach " .. tostring(stop))
  end

  drive_to(vec(-448, 2368, -128))
  engineer:plant("the Forward Bunker Gate")
  expect_announcement("The Allies have breached the Forward Bunker Gate!")

  drive_to(vec(928, 128, 0))
  engineer:plant("the Depot Gate")
  expect_announcement("The Allies have breached the Depot Gate!")

  engineer:escort("truck")
  expect_announcement("The Allied Truck is in position!")

  -- The crane's lever does nothing until its controls stand.
  local lever = entity("trigger_multiple", vec(680, -1576, 352))
  engineer:touch(lever)
  expect_no_announcement("activated the crane", 1500)
  engineer:build("the Crane Controls")
  expect_announcement("The Crane Controls have been constructed.")
  engineer:touch(lever)
  expect_announcement("The Allies have activated the crane!")
  expect_announcement("The Allies have loaded the Gold Crate onto the Truck!")

  engineer:escort("truck")
  expect_announcement("The Allies have escaped with the Gold Crate!", 90000)
  expect_winner("allies", 0)
end)
