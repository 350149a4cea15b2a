-- Tests of the admin mod, which show a test restarting and changing the map.
-- Run it with: gentity test assets/tests/admin.lua

map { mods = { "../mods/admin.lua" } }

local function guest(name)
  return join { name = name, user_info = { cl_guid = name:sub(1, 1):rep(32) } }
end

test("an admin kicks only those below her level", function()
  local ann, bob, cy = guest("Ann"), guest("Bob"), guest("Cy")
  expect_equal(console("admin level Ann 2"), "Ann^7 has level 2")
  console("admin level Cy 2")
  bob:command("admin kick Ann")
  ann:command("admin kick Cy")
  ann:command("admin kick Bob camping")
  wait(100)
  expect(ann.alive and cy.alive and not bob.alive, "only Bob to be gone")
end)

test("levels outlast a restart and a change of map", function()
  local ann = guest("Ann")
  expect_equal(console("admin players"), "0 Ann^7: level 0, ping 0")
  console("admin level Ann 2")
  restart()
  ann:command("admin map ../maps/crossing.map")
  wait(100)
  expect_equal(level.map(), "crossing")
  expect_equal(console("admin players"), "0 Ann^7: level 2, ping 0")
  expect_no_warnings()
end)

test("a ban outlasts a restart, until it is lifted", function()
  guest("Bob")
  console("admin ban Bob")
  wait(100)
  restart()
  expect(not pcall(guest, "Bob"), "Bob to be refused")
  console("admin unban Bob")
  expect(guest("Bob").alive, "Bob to be let in")
end)
