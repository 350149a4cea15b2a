-- Walk-throughs of The Crossing. Run them with: gentity test assets/tests/crossing.lua
map "../maps/crossing.map"

-- The x of each place where the tank can be held up.
local start, first_barrier, gully, second_barrier = -2048, -1408, -640, 640

local function expect_tank_stays_at(x)
  local function is_there()
    return math.abs(entity("tank").origin.x - x) < 1
  end
  expect(is_there, "the tank to reach x " .. x)
  wait(4000)
  expect(is_there(), "the tank to stay at x " .. x)
end

local function repair_tank(engineer)
  engineer:build("the Tank")
  expect_announcement("The Tank has been repaired!")
end

local function damage_tank(attacker)
  entity("tank"):hurt(1000, { attacker = attacker, means = "panzerfaust" })
end

local function clear_first_barrier(engineer)
  engineer:plant("the First Tank Barrier")
  expect_announcement("The Allies have destroyed the First Tank Barrier!")
end

local function build_bridge(engineer)
  engineer:build("the Bridge")
  expect_announcement("The Allies have laid planks over the gully!")
  engineer:build("the Bridge")
  expect_announcement("The Allies have completed the Bridge!")
end

local function open_the_fort(engineer)
  engineer:escort("tank")
  expect_announcement("The Tank has destroyed the Fort Gate!")
  expect_gone("gate")
end

local function send_the_code(engineer)
  engineer:pick_up("code_book")
  engineer:touch("radio")
  expect_announcement("The Allies have transmitted the Code Book!")
  expect_winner("allies")
end

test("the Allies transmit the code book", function()
  local engineer = join { team = "allies", class = "engineer" }

  engineer:escort("tank")
  expect_tank_stays_at(start)
  repair_tank(engineer)
  engineer:escort("tank")
  expect_tank_stays_at(first_barrier)

  clear_first_barrier(engineer)
  engineer:escort("tank")
  expect_tank_stays_at(gully)

  build_bridge(engineer)
  open_the_fort(engineer)
  expect_announcement("The Allies have captured the Mill!")
  send_the_code(engineer)
  expect_no_warnings()
end)

test("a tank that is hit on the way finishes its leg, and goes on after a repair", function()
  local engineer = join { team = "allies", class = "engineer" }
  local guard = join { team = "axis", class = "soldier" }

  repair_tank(engineer)
  engineer:escort("tank")
  expect(function()
    return entity("tank").origin.x > start + 16
  end, "the tank to set off")
  damage_tank(guard)
  expect_announcement("The Tank has been damaged!")
  expect_tank_stays_at(-1728)

  repair_tank(engineer)
  engineer:escort("tank")
  expect_tank_stays_at(first_barrier)
  expect_no_warnings()
end)

test("the Axis hold the tank up at the bridge and at the second barrier", function()
  local engineer = join { team = "allies", class = "engineer" }
  local guard = join { team = "axis", class = "engineer" }

  clear_first_barrier(engineer)
  build_bridge(engineer)
  guard:build("the Second Tank Barrier")
  guard:plant("the Bridge")
  expect_announcement("The Axis have damaged the Bridge!")

  repair_tank(engineer)
  engineer:escort("tank")
  expect_tank_stays_at(gully)
  engineer:build("the Bridge")
  engineer:escort("tank")
  expect_tank_stays_at(second_barrier)

  engineer:plant("the Second Tank Barrier")
  expect_announcement("The Allies have destroyed the Second Tank Barrier!")
  open_the_fort(engineer)
  expect_no_warnings()
end)

test("the mill changes hands, and a dropped code book goes back to the fort", function()
  local engineer = join { team = "allies", class = "engineer" }
  local guard = join { team = "axis", class = "soldier" }

  engineer:touch("mill_flag")
  expect_announcement("The Allies have captured the Mill!")
  clear_first_barrier(engineer)
  guard:touch("mill_flag")
  expect_announcement("The Axis have reclaimed the Mill!")

  build_bridge(engineer)
  repair_tank(engineer)
  open_the_fort(engineer)
  engineer:pick_up("code_book")
  engineer:walk_to(vec(1900, -256, 24))
  engineer:hurt(200, { attacker = guard })
  expect_announcement("The Code Book is back in the Fort!")
  expect_no_warnings()
end)

test("the Axis win when nothing is done", function()
  expect_winner("axis", 15 * 60000)
end)
