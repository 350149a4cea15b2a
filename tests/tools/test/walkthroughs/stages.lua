-- Ten real maps, stage by stage: what a gate keeps from the Allies, and what they get to once it is down. The folder
-- with the archives is given with --data.

local spots_of = { allies = "team_CTF_bluespawn", axis = "team_CTF_redspawn" }

-- Every spot at which the team can spawn now must have a way to each of these places.
local function expect_open_to(team, places)
  local spots = level.spawn_points(team)
  expect(#spots > 0, "a spawn spot for the " .. team)
  for _, name in ipairs(places) do
    expect_reachable(team, name)
    local place = entity(name)
    for _, spot in ipairs(spots) do
      expect(level.route(spot, place, team),
        "a way for the " .. team .. " from " .. tostring(spot.origin) .. " to " .. name)
    end
  end
end

local function expect_closed_to(team, places)
  for _, name in ipairs(places) do
    expect_unreachable(team, name, 0)
  end
end

-- Every spot of the team, active or not, must have a way to this place.
local function expect_all_spots_lead_to(team, name)
  local place = entity(name)
  for _, spot in ipairs(level.find(spots_of[team])) do
    expect(level.route(spot, place, team),
      "a way for the " .. team .. " from " .. tostring(spot.origin) .. " to " .. name)
  end
end

local function blow(engineer, objective, announcement)
  engineer:plant(objective)
  expect_announcement(announcement)
end

local function engineer()
  return join { team = "allies", class = "engineer" }
end

map "te_valhalla"
test("Valhalla", function()
  expect_all_spots_lead_to("allies", "team_CTF_redspawn")
  expect_all_spots_lead_to("axis", "team_CTF_bluespawn")
end)

map "karsiah_te2"
test("Karsiah", function()
  local able = engineer()
  expect_open_to("allies", { "spawnflag", "the Old City Door", "trigger_flagonly_multiple" })
  expect_open_to("axis", { "spawnflag", "the Old City Door", "northdocs", "southdocs" })
  expect_closed_to("allies", { "northdocs", "southdocs" })
  blow(able, "the Old City Door", "destroyed the Old City Door")
  expect_open_to("allies", { "northdocs", "southdocs" })
  expect_all_spots_lead_to("allies", "northdocs")
  expect_all_spots_lead_to("axis", "northdocs")
end)

map "erdenberg_t2"
test("Erdenberg", function()
  local able = engineer()
  local inside = { "The Command Post", "the East Flak88", "the West Flak88" }
  expect_open_to("allies", { "forward_flag", "The Main Entrance" })
  expect_open_to("axis", inside)
  expect_closed_to("allies", inside)
  blow(able, "The Main Entrance", "Main Gate has been destroyed")
  expect_open_to("allies", inside)
  expect_all_spots_lead_to("allies", "the West Flak88")
  expect_all_spots_lead_to("axis", "the West Flak88")
end)

map "supply"
test("Supply Depot", function()
  local able = engineer()
  local outside = { "the Depot Gate", "the East Depot Wall", "the West Depot Wall", "the Command Post" }
  local inside = { "the Crane Controls", "the Depot Fence" }
  expect_open_to("allies", { "truck", "forwardflag", "the Forward Bunker Gate" })
  expect_open_to("axis", outside)
  expect_open_to("axis", inside)
  expect_closed_to("allies", outside)
  blow(able, "the Forward Bunker Gate", "breached the Forward Bunker Gate")
  expect_open_to("allies", outside)
  expect_closed_to("allies", inside)
  blow(able, "the Depot Gate", "breached the Depot Gate")
  expect_open_to("allies", inside)
  expect_all_spots_lead_to("allies", "the Crane Controls")
  expect_all_spots_lead_to("axis", "the Crane Controls")
end)

map "tc_base"
test("Base", function()
  local able = engineer()
  local places = { "the North Radar [01]", "the South Radar [02]", "the Command Post",
    "gate_trigger1", "gate_trigger2" }
  expect_open_to("allies", places)
  expect_open_to("axis", places)
  able:activate("gate_trigger1")
  expect_event({ kind = "use", entity = "t206" }, 0)
  able:build("the Command Post")
  blow(able, "the North Radar [01]", "disabled the North Radar")
  blow(able, "the South Radar [02]", "disabled the South Radar")
  expect_winner("allies")
end)

map "braundorf_b4"
test("Braundorf", function()
  local able = engineer()
  local inside = { "the bunker controls", "the Command Post", "side_gate_toi" }
  expect_open_to("allies", { "factory_forward_spawn", "the main gate", "the side door" })
  expect_open_to("axis", inside)
  expect_closed_to("allies", inside)
  able:touch("factory_forward_spawn")
  blow(able, "the main gate", "destroyed the Main Gate")
  expect_open_to("allies", inside)
  expect_all_spots_lead_to("allies", "the bunker controls")
  expect_all_spots_lead_to("axis", "the bunker controls")
  able:build("the Command Post")
  blow(able, "the bunker controls", "destroyed the Bunker Controls")
  expect_winner("allies")
end)

map "sp_delivery_te"
test("Delivery", function()
  local able = engineer()
  local outside = { "forwardbunkerflag", "Door Controls", "the West Wall", "the East Wall" }
  expect_open_to("allies", outside)
  expect_open_to("axis", outside)
  expect_closed_to("allies", { "axis_gold1", "axis_gold2", "truckbed_trigger1", "truckbed_trigger2" })
  able:build("Door Controls")
  expect_open_to("allies", { "axis_gold1", "allies_lever_trigger" })
  expect_closed_to("allies", { "axis_gold2", "truckbed_trigger1", "truckbed_trigger2" })
  able:activate("allies_lever_trigger")
  expect_announcement("Loading Doors are Opening")
  expect_open_to("allies", { "truckbed_trigger1", "truckbed_trigger2" })
  expect_all_spots_lead_to("allies", "axis_gold1")
  expect_all_spots_lead_to("axis", "axis_gold1")
  able:pick_up("axis_gold1")
  able:touch("truckbed_trigger1")
  able:pick_up("axis_gold2")
  able:touch("truckbed_trigger2")
  expect_winner("allies")
end)

map "sw_battery_b4"
test("Battery", function()
  local able = engineer()
  local inside = { "the Gun Controls", "the Generator", "westbunker_flag", "mg42_2_toi", "mg42_3_toi" }
  expect_open_to("allies", { "beachplanks_toi", "browning_1_toi", "browning_2_toi", "Sea Wall Door" })
  expect_open_to("axis", inside)
  expect_closed_to("allies", inside)
  able:build("beachplanks_toi")
  expect_announcement("Assault Ramp has been constructed")
  expect_open_to("allies", inside)
  expect_open_to("allies", { "neutral_compost_toi", "the Back Door" })
  expect_all_spots_lead_to("allies", "the Gun Controls")
  expect_all_spots_lead_to("axis", "the Gun Controls")
  able:touch("westbunker_flag")
  blow(able, "the Gun Controls", "destroyed the gun tracking")
  expect_winner("allies")
end)

map "ga_el_kef"
test("El Kef", function()
  local able = engineer()
  local inside = { "gold", "goldbar_holder", "the Command Post", "Barricade" }
  expect_open_to("allies", { "flag", "the village Gate" })
  expect_open_to("axis", inside)
  expect_closed_to("allies", inside)
  able:touch("flag")
  blow(able, "the village Gate", "Gate has been breached")
  expect_open_to("allies", inside)
  expect_all_spots_lead_to("allies", "gold")
  expect_all_spots_lead_to("axis", "gold")
  able:pick_up("gold")
  able:touch("goldbar_holder")
  expect_winner("allies")
end)

map "townsquare_final"
test("Townsquare", function()
  local able = engineer()
  local outside = { "the Palace Door", "the Trap Door", "the Command Post", "Construction MG", "allied_objectives" }
  expect_open_to("allies", outside)
  expect_open_to("axis", outside)
  expect_open_to("axis", { "allied_gold" })
  expect_closed_to("allies", { "allied_gold" })
  blow(able, "the Palace Door", "blown open the Palace Door")
  expect_open_to("allies", { "allied_gold" })
  able:pick_up("allied_gold")
  able:touch("allied_objectives")
  expect_winner("allies")
end)
