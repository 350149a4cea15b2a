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
---@field script? string A W:ET script in place of the map's own.
---@field mods? string[]
---@field settings? table<string, KeyValue>
---@field entities? table<string, KeyValue>[] Added to the map, each with its `classname`.
---@field seed? integer
---@field frame_ms? integer

---Chooses the level of the tests that follow. With no name, the built-in one. Paths start from this file's folder.
---@param name string A `.bsp`, `.map` or `.pk3` file, or a map's name.
---@param choices? LevelChoices
---@overload fun(choices: LevelChoices)
function map(name, choices) end

---Each test has a new level, which has played its first second.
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

---@param choices? JoinChoices
---@return Player
function join(choices) end

---@param ms number
function wait(ms) end

---Fails the test if there is none.
---@param name string
---@param near? Point Of several, the nearest to this.
---@return Entity
function entity(name, near) end

---@param classname string
---@param keys? table<string, KeyValue>
---@return Entity
function spawn(classname, keys) end

---A line at the server's console, for a mod.
---@param text string
function console(text) end

---@param setting string
---@param value KeyValue
function set(setting, value) end

---Shown with the test's result.
function print(...) end

---A value must be true now. A function is asked after each frame until it returns true.
---@param condition any
---@param what? string Completes "expected ...".
---@param within? number For a function; by default 60000.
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
---@field since? number No earlier than this level time.

---@class Event
---@field time integer
---@field kind string
---@field text string
---@field entity? Entity It may be dead by now.
---@field origin? Vector

---One that has been made already counts, unless it has met another expectation.
---@param text string A part of it, in any letter case.
---@param within? number By default 60000.
---@return Event
function expect_announcement(text, within) end

---@param text string
---@param ms? number How much longer to play and watch; by default 0.
function expect_no_announcement(text, ms) end

---@param wanted WantedEvent|string A string is a kind.
---@param within? number By default 60000.
---@return Event
function expect_event(wanted, within) end

---@param unwanted WantedEvent|string
---@param ms? number How much longer to play and watch; by default 0.
function expect_no_event(unwanted, ms) end

---@param winner string|Player A team; without teams, a player or a player's name.
---@param within? number By default 60000.
function expect_winner(winner, within) end

---A door, lift or button is at its far end.
---@param door Subject
---@param within? number By default 60000.
function expect_open(door, within) end

---@param door Subject
---@param within? number By default 60000.
function expect_closed(door, within) end

---Everything of that name is freed, or out of play.
---@param subject Subject
---@param within? number By default 60000.
function expect_gone(subject, within) end

---Neither the map's entities, its script nor a mod has caused a warning so far.
function expect_no_warnings() end

---Each deed plays the level until it is done, and fails the test if it cannot be.
---@class Player: Entity
local Player = {}

---Puts the player there, revived if need be.
---@param target Target
function Player:go_to(target) end

---Runs there in a straight line.
---@param target Target
---@param within? number By default 60000.
function Player:walk_to(target, within) end

---Goes up to it and walks in, as into a trigger or a flag pole.
---@param subject Subject
function Player:touch(subject) end

---@param item Subject
function Player:pick_up(item) end

---Goes up to it and presses the activate key; in OpenArena, walks into it.
---@param subject Subject
function Player:activate(subject) end

---Rides on a vehicle, or in a trigger, until the next deed that moves the player. It returns at once.
---@param vehicle Subject
function Player:escort(vehicle) end

---@param target Target
function Player:look_at(target) end

---@param angles Point Pitch, yaw and roll, in degrees.
function Player:turn(angles) end

---Holds the keys for a time that follows them, or with none until `stop`.
---@param key Button
---@param ... Button|number
function Player:hold(key, ...) end

---Lets go of every key, and ends an escort.
function Player:stop() end

---@param weapon string
function Player:select(weapon) end

---One shot or throw; with a time, holds fire for that long.
---@param target? Target
---@param ms? number
function Player:shoot(target, ms) end

---Waits for the charge, throws and arms dynamite there, and goes back to the spawn.
---@param objective Target
---@return Entity dynamite
function Player:plant(objective) end

---@param dynamite Subject
function Player:defuse(dynamite) end

---One stage of a construction.
---@param objective Subject
function Player:build(objective) end

---A line at the player's console, such as "kill" or a mod's command.
---@param text string
function Player:command(text) end

---@param weapon string
---@param ammo? integer By default unlimited.
function Player:give(weapon, ammo) end

---@param condition { health?: integer, armor?: integer, god?: boolean }
function Player:set(condition) end

function Player:leave() end
