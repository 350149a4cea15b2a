---@meta
-- What a map test can use, for editors that run the Lua Language Server. docs/testing.md is the manual.
-- `Entity`, `Vector` and `level` are those of mods, in ../../mods/types; a test can read them but not change them.
-- Times are in milliseconds.

---@alias Subject Entity|string A handle; or a targetname, script name, objective's or player's name, or classname.
---@alias Target Subject|Point
---@alias Button
---| "forward" | "back" | "left" | "right" | "jump" | "crouch" | "attack"
---| "use" | "gesture"
---| "activate" | "sprint" | "zoom" | "reload" | "prone" | "lean_left" | "lean_right"

---@class LevelChoices
---@field game? "arena"|"et" By default the map decides.
---@field edition? "legacy"|"2.60" The edition of W:ET. By default "legacy", and "2.60" for the built-in level.
---@field script? string A W:ET script in place of the map's own.
---@field mods? string[]
---@field settings? table<string, KeyValue>
---@field entities? table<string, KeyValue>[] Entities to add to the map, each with its `classname`.
---@field seed? integer
---@field frame_ms? integer

---Chooses the level of the tests that follow. With no name, the built-in one. Paths start from this file's folder.
---@param name string A `.bsp`, `.map` or `.pk3` file, or a map's name.
---@param choices? LevelChoices
---@overload fun(choices: LevelChoices)
function map(name, choices) end

---Declares a test. Each test gets a new level, which has already run for one second.
---@param name string
---@param choices LevelChoices Added to those of `map`.
---@param body fun()
---@overload fun(name: string, body: fun())
function test(name, choices, body) end

---@class JoinChoices
---@field name? string
---@field team? "axis"|"allies"|"red"|"blue"|"free"|"spectator"
---@field class? "soldier"|"medic"|"engineer"|"fieldops"|"covertops"
---@field weapon? string W:ET's main weapon, such as "panzerfaust".
---@field user_info? table<string, KeyValue> Such as `cl_guid` and `model`.

---@param choices? JoinChoices
---@return Player
function join(choices) end

---@class BotChoices
---@field team? "axis"|"allies"|"red"|"blue"|"attackers"|"defenders" By default each bot joins the smaller team.
---@field skill? 1|2|3|4|5 By default 4.
---@field class? "soldier"|"medic"|"engineer"|"fieldops"|"covertops"

---@param count integer
---@param choices? BotChoices
---@return Player[]
function add_bots(count, choices) end

---@param ms number
function wait(ms) end

---Finds an entity by name. Fails the test if there is none.
---@param name string
---@param near? Point If several have the name, the one nearest to this point is returned.
---@return Entity
function entity(name, near) end

---@param classname string
---@param keys? table<string, KeyValue>
---@return Entity
function spawn(classname, keys) end

---Enters a line at the server's console, to run a mod's command.
---@param text string
---@return string reply What the mod has given to `server.reply`.
function console(text) end

---Starts the map again. The players and the mods' storage carry over.
function restart() end

---Goes on to another map. The players and the mods' storage carry over.
---@param map string A name, or a file relative to the test.
function change_map(map) end

---@param setting string
---@param value KeyValue
function set(setting, value) end

---Prints a line, which is shown with the test's result.
function print(...) end

---Expects a value to be true now, or a function to return true in time. The function is called after each frame.
---@param condition any
---@param what? string Completes "expected ...".
---@param within? number The time allowed for a function; by default 60000.
function expect(condition, what, within) end

---@param actual any
---@param expected any
---@param what? string The value's name.
function expect_equal(actual, expected, what) end

---@param actual number|Point
---@param expected number|Point
---@param tolerance number
---@param what? string The value's name.
function expect_near(actual, expected, tolerance, what) end

---@class WantedEvent
---@field kind? string Such as "use", "die" or "explode"; `gentity why --list` shows a run's events.
---@field entity? Subject
---@field text? string A part of its text, in any letter case.
---@field since? number Events before this level time do not match.

---@class Event
---@field time integer
---@field kind string
---@field text string
---@field entity? Entity The event's entity, which may have been freed since.
---@field origin? Vector

---Waits for an announcement. An earlier one counts, unless it has already met another expectation.
---@param text string A part of the announcement, in any letter case.
---@param within? number By default 60000.
---@return Event
function expect_announcement(text, within) end

---@param text string
---@param ms? number How much longer to play and watch; by default 0.
function expect_no_announcement(text, ms) end

---@param wanted WantedEvent|string A string is the event's kind.
---@param within? number By default 60000.
---@return Event
function expect_event(wanted, within) end

---@param unwanted WantedEvent|string
---@param ms? number How much longer to play and watch; by default 0.
function expect_no_event(unwanted, ms) end

---@param winner string|Player A team; without teams, a player or a player's name.
---@param within? number By default 60000.
function expect_winner(winner, within) end

---For a match of several rounds, where `expect_winner` is about the present one.
---@param winner string|Player A team, by the side that it is on now.
---@param within? number By default 60000.
function expect_match_winner(winner, within) end

---Skips the intermission and any warm-up, and plays until the next round or duel is in play.
function next_round() end

---Waits for a door, lift or button to be at its far end.
---@param door Subject
---@param within? number By default 60000.
function expect_open(door, within) end

---@param door Subject
---@param within? number By default 60000.
function expect_closed(door, within) end

---Waits for every entity of that name to be freed or out of play.
---@param subject Subject
---@param within? number By default 60000.
function expect_gone(subject, within) end

---Fails if the map's entities, its script or a mod have caused a warning so far.
function expect_no_warnings() end

---Waits until there is a way on foot to the target.
---@param who Player|string A player; or a team's name, for the spawns that it has now.
---@param target Target
---@param within? number By default 60000.
function expect_reachable(who, target, within) end

---Waits until there is no way on foot to the target.
---@param who Player|string A player; or a team's name, for the spawns that it has now.
---@param target Target
---@param within? number By default 60000.
function expect_unreachable(who, target, within) end

---Adds a way that the navigation graph lacks, such as a trick jump. It leads in one direction.
---@param from Point
---@param to Point
function grant_jump(from, to) end

---Waits until a player who joins the team would appear in this spawn area.
---@param team "axis"|"allies"
---@param area string The `description` of a `team_WOLF_objective`.
---@param within? number By default 60000.
function expect_spawn(team, area, within) end

---Waits for the status that `wm_objective_status` gives.
---@param number integer From 1.
---@param team "axis"|"allies"
---@param status "open"|"done"|"failed"
---@param within? number By default 60000.
function expect_objective(number, team, status, within) end

---@param subject Subject
---@param index integer From 0.
---@param value integer
---@param within? number By default 60000.
function expect_accum(subject, index, value, within) end

---@param index integer From 0.
---@param value integer
---@param within? number By default 60000.
function expect_globalaccum(index, value, within) end

---Waits until the handler or action on this line of the map's script has run.
---@param line integer
---@param within? number By default 60000.
function expect_script_line(line, within) end

---A simulated player. Each method runs the level until its deed is done, and fails the test if it cannot be done. A
---deed that has a place needs a way there. The player is teleported along it, or walks it with `--walk`.
---@class Player: Entity
local Player = {}

---Teleports the player to the target through any wall, and revives a dead player.
---@param target Target
function Player:go_to(target) end

---Follows a route to the target on foot.
---@param target Target
---@param within? number By default 600000.
function Player:walk_to(target, within) end

---Goes up to the entity and walks into it, as into a trigger or a flag pole.
---@param subject Subject
function Player:touch(subject) end

---@param item Subject
function Player:pick_up(item) end

---Goes up to the entity and presses the activate key; in OpenArena, walks into it.
---@param subject Subject
function Player:activate(subject) end

---Stays with a vehicle, or in a trigger, until the next deed that moves the player. It returns once they are there.
---@param vehicle Subject
function Player:escort(vehicle) end

---@param target Target
function Player:look_at(target) end

---@param angles Point Pitch, yaw and roll, in degrees.
function Player:turn(angles) end

---Holds the keys. If the last argument is a time, holds them for that long; otherwise until `stop`.
---@param key Button
---@param ... Button|number
function Player:hold(key, ...) end

---Releases every key, and ends an escort.
function Player:stop() end

---@param weapon string
function Player:select(weapon) end

---Fires or throws once; with a time, holds fire for that long.
---@param target? Target
---@param ms? number
function Player:shoot(target, ms) end

---Waits for the charge bar, throws and arms dynamite at the objective, and gets away from it.
---@param objective Target
---@return Entity dynamite
function Player:plant(objective) end

---@param dynamite Subject
function Player:defuse(dynamite) end

---Waits for the charge bar, throws a satchel at the objective, gets out of the blast, and sets it off.
---@param objective Target
---@param before? fun() Called just before the detonation.
function Player:satchel(objective, before) end

---Attacks the entity with a weapon that harms it, until it breaks or loses a stage.
---@param subject Subject
---@param before? fun() Called before the first attack that might be the last.
function Player:destroy(subject, before) end

---Builds one stage of a construction, or repairs a vehicle.
---@param objective Subject
---@param before? fun() Called when one stroke is left.
function Player:build(objective, before) end

---Gives a construction one stroke of the pliers.
---@param objective Subject
function Player:begin_building(objective) end

---Repairs a broken MG42.
---@param gun Subject
function Player:repair(gun) end

---Kills the player, and waits for their next life.
---@param area? string In W:ET, the description of the spawn area to pick.
function Player:respawn(area) end

---Enters a line at the player's console, such as "kill" or a mod's command.
---@param text string
function Player:command(text) end

---@param weapon string
---@param ammo? integer By default unlimited.
function Player:give(weapon, ammo) end

---@param condition { health?: integer, armor?: integer, god?: boolean }
function Player:set(condition) end

function Player:leave() end

---Only for a bot.
---@return "out"|"idle"|"travelling"|"waiting"|"fighting"|"working"|"guarding" activity
---@return string words
function Player:doing() end
