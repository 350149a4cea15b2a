---@meta
-- What a gentity mod can use, for editors that run the Lua Language Server. docs/mods.md is the manual.
-- `gentity classes --format lua` writes this file.
-- Times are in milliseconds, and angles in degrees: pitch, yaw, roll.

---An immutable vector of three floats. It supports `+`, `-`, `*`, `/` and `==`.
---@class Vector
---@field x number
---@field y number
---@field z number
---@operator add(Vector): Vector
---@operator sub(Vector): Vector
---@operator mul(number): Vector
---@operator div(number): Vector
---@operator unm: Vector
local Vector = {}

---@return number
function Vector:length() end

---@param other Point
---@return number
function Vector:distance(other) end

---Returns the vector scaled to length 1. A zero vector stays zero.
---@return Vector
function Vector:normalized() end

---@param other Point
---@return number
function Vector:dot(other) end

---@param other Point
---@return Vector
function Vector:cross(other) end

---Returns the angles that point along this direction.
---@return Vector
function Vector:angles() end

---Takes the vector as angles, and returns their three directions.
---@return Vector forward
---@return Vector right
---@return Vector up
function Vector:axes() end

---@param x number
---@param y number
---@param z number
---@return Vector
---@overload fun(): Vector
function vec(x, y, z) end

---@alias Point Vector|number[]

---@alias Solidity "none"|"solid"|"body"|"corpse"|"trigger"

---@class HurtOptions
---@field attacker? Entity
---@field inflictor? Entity By default the attacker.
---@field means? string
---@field direction? Point The direction of the knockback. Without it there is none.
---@field point? Point
---@field no_armor? boolean
---@field no_protection? boolean Hurts team mates too.
---@field no_knockback? boolean

---@alias Bounce "none"|"elastic"|"half"|"soft"

---@class LaunchOptions
---@field velocity Point
---@field gravity? boolean
---@field bounce? Bounce
---@field weapon? string Clients draw this weapon's missile and explosion; by default a rocket's.
---@field owner? Entity Gets the credit for the damage. The missile passes through it.
---@field damage? number The damage of a direct hit.
---@field splash_damage? number
---@field splash_radius? number
---@field means? string

---@class Obstacle
---@field point Vector
---@field normal Vector
---@field fraction number
---@field entity? Entity
---@field sky boolean
---@field start_solid boolean

---@alias Obstacles "solid"|"shot"|"player"|"liquid"

---@class TraceOptions
---@field hits? Obstacles What stops the trace; by default "solid".
---@field pass? Entity
---@field mins? Point
---@field maxs? Point

---@alias KeyValue number|boolean|string|Vector

---@class BlastOptions
---@field attacker? Entity
---@field inflictor? Entity
---@field means? string
---@field spared? Entity Takes no damage.

---@alias Place "center"|"chat"|"console"

---@alias Effect "explosion"|"rail"|"lightning"|"teleport_in"|"teleport_out"|"gibs"|"bounce"

---@class EffectOptions
---@field weapon? string An explosion looks like this weapon's; by default a rocket's.
---@field normal? Point Of the surface that an explosion is on.
---@field from? Point Where a rail or lightning starts. They need it.

---@alias Team "free"|"red"|"blue"|"axis"|"allies"|"spectator"

---@alias PlayerKey "attack"|"use"|"jump"|"crouch"|"forward"|"back"|"left"|"right"

---@alias MoveType "normal"|"noclip"|"spectating"|"dead"|"frozen"|"intermission"

---@alias Powerup "quad"|"battle_suit"|"haste"|"invisibility"|"regeneration"|"flight"|"adrenaline"

---@alias PlayerClass "soldier"|"medic"|"engineer"|"fieldops"|"covertops"

---@alias Skill "battlesense"|"engineering"|"firstaid"|"signals"|"lightweapons"|"heavyweapons"|"covert"

---@alias FigureOwner "weapon"|"item"

---@class Figure
---@field owner FigureOwner
---@field subject string The weapon's name or the item's classname.
---@field name string
---@field help string
---@field least number
---@field most number
---@field usual? number Its value before any tuning.

---@alias ScriptEvent "spawn"|"trigger"|"activate"|"pain"|"death"|"rebirth"|"buildstart"|"built"|"decayed"|"failed"|"destroyed"|"dynamited"|"defused"|"mg42"|"playerstart"|"stopcam"|"message"|"exploded"

---@alias EntityState "default"|"invisible"|"underconstruction"

---@alias ObjectiveStatus "open"|"done"|"failed"

---@alias ObjectiveKind "construction"|"demolition"|"carried"|"checkpoint"

---@class Objective
---@field entity Entity
---@field kind ObjectiveKind
---@field name string As players see it. If they see none, it is the script name.
---@field team Team Who builds, defends or holds it.
---@field trigger? Entity The `trigger_objective_info` of a construction or demolition.
---@field stages integer Of a construction.
---@field stages_built integer
---@field on_stand boolean There is something to steal.
---@field carrier? Entity The first player who carries it.

---@alias DeedKind "build"|"plant"|"defuse"|"destroy"|"steal"|"drop"|"return"|"deliver"|"capture"|"revive"|"repair"|"mount"|"spot"|"disguise"

---@class Bomb
---@field damage number
---@field radius number
---@field delay? number Until it appears. It explodes 50 ms later.
---@field caller? Entity Gets the credit.
---@field team? Team By default the caller's.
---@field means? string By default "air_strike".

---@class Bullet
---@field shooter Entity Gets the credit. The bullet passes through it.
---@field gun? Entity Another entity that the bullet passes through.
---@field from Point
---@field angles Point
---@field damage number
---@field spread? number The most that it strays at full range.
---@field range? number By default 8192.
---@field means? string
---@field fall_off? number The share of the damage that is lost between 1500 and 2500 units.
---@field hits_heads? boolean
---@field pierces_helmets? boolean

---@class WeaponLaunch
---@field from Point
---@field velocity Point
---@field weapon? string How clients draw it. By default a panzerfaust's rocket.
---@field gravity? boolean
---@field bounce? boolean It bounces as a hand grenade does.
---@field lobbed? boolean It can leave through the sky and come back.
---@field fuse? number By default 20 seconds.
---@field damage? number To what it hits directly.
---@field splash_damage? number
---@field splash_radius? number
---@field means? string

---@class ThrowStart
---@field from Vector
---@field velocity Vector

---@class Route
---@field points Vector[] A player's origins, from the start to the end.
---@field seconds number The time that it takes at running speed.

---@alias MatchPhase "warm_up"|"countdown"|"playing"|"intermission"

---@class Outcome
---@field winner string A team, a player's name or "nobody".
---@field reason string
---@field time integer The level time at which the match ended.

---@class MatchStatus
---@field round integer Of stopwatch or last man standing, from 1. In an intermission, the next.
---@field countdown_ends? integer A level time, during the countdown.
---@field time_limit integer In milliseconds; 0 for none.
---@field defender Team
---@field axis_wins integer Rounds of last man standing, or maps of a campaign.
---@field allied_wins integer
---@field campaign string Its short name; empty for none.
---@field campaign_map integer From 1.
---@field vote string The question of the open vote; empty for none.

---@alias ObeliskState "whole"|"hurt"|"destroyed"

---@alias Award "gauntlet"|"excellent"|"impressive"|"defend"|"capture"|"assist"

---@alias TeamSound "red_captured"|"blue_captured"|"blue_flag_returned"|"red_flag_returned"|"blue_flag_taken"|"red_flag_taken"|"red_obelisk_attacked"|"blue_obelisk_attacked"|"red_scored"|"blue_scored"|"red_took_lead"|"blue_took_lead"|"teams_tied"|"kamikaze"

---@class Round
---@field number integer From 1.
---@field starts_at integer The level time that clients count down to. Before it, lava and slime kill at once.
---@field live? boolean The round is being fought.

---@alias Key KeyValue|{ default: KeyValue, help?: string }
---@alias ClassKey Key|{ default: KeyValue, help?: string, one_of?: (string|number)[], any_of?: string[], otherwise?: string }

---@class Members
---@field help? string
---@field keys? table<string, ClassKey> The keys that a map can set. Each keeps the type of its default.
---@field fields? table<string, KeyValue> Each entity's saved variables, with their initial values.
---@field spawnflags? table<string, integer|{ bit: integer, help?: string }>
---@field events? table<ScriptEvent, string|{ parameters?: string[], help?: string }> The script events that it raises.

---@class Class: Members
---@field shape? "point"|"brush"|"trigger"|"runtime"
---@field thinks? table<string, fun(self: Entity)>
---@field spawn? fun(self: Entity)
---@field free? fun(self: Entity)
---@field think? fun(self: Entity)
---@field reached? fun(self: Entity)
---@field blocked? fun(self: Entity, other: Entity)
---@field touch? fun(self: Entity, other: Entity)
---@field use? fun(self: Entity, other?: Entity, activator?: Entity)
---@field pain? fun(self: Entity, hit: Hit)
---@field die? fun(self: Entity, hit: Hit)

---@class Extension: Members
---@field spawn? fun(self: Entity, original: fun())
---@field free? fun(self: Entity, original: fun())
---@field think? fun(self: Entity, original: fun())
---@field reached? fun(self: Entity, original: fun())
---@field blocked? fun(self: Entity, other: Entity, original: fun())
---@field touch? fun(self: Entity, other: Entity, original: fun())
---@field use? fun(self: Entity, other?: Entity, activator?: Entity, original: fun())
---@field pain? fun(self: Entity, hit: Hit, original: fun())
---@field die? fun(self: Entity, hit: Hit, original: fun())

---@class Request
---@field client integer
---@field name string
---@field user_info table<string, string>

---@class Hit
---@field amount integer In `pain`, `die` and `death`, the health that was lost.
---@field attacker Entity The world entity if nobody is to blame.
---@field inflictor Entity The missile that did the damage, or else the attacker.
---@field means string Such as "rocket_splash" or "lava".
---@field point Vector
---@field direction? Vector
---@field splash boolean

---@class RoundRules
---@field load_out? boolean Players spawn as with `g_elimination` 1.
---@field locked_spawns? boolean Each life begins with the weapons locked.
---@field forced_respawns? boolean The dead respawn unasked as soon as their wait is over.
---@field kill_awards? boolean Kills earn medals even without `scores_kills`.
---@field winning_lead? number A smaller lead counts as a tie.
---@field frame? fun() The end of each frame until the intermission, in a warm-up too.
---@field may_enter? fun(player: Entity): (boolean?) False makes a newcomer start eliminated.
---@field counts_death? fun(victim: Entity): (boolean?) False leaves out obituary and score.
---@field respawn_wait? fun(victim: Entity): (integer?) The milliseconds that the dead must wait.
---@field drain? fun(player: Entity): (integer?) The damage that a player takes in this second.

---@class TeamItemHooks
---@field spawn? fun(item: Entity) A team item or an obelisk has spawned.
---@field drop? fun(item: Entity) A player has dropped it.
---@field touch? fun(item: Entity, player: Entity): (boolean?) True picks it up.
---@field lost? fun(item: Entity): (boolean?) It is about to be crushed or lost. True keeps it.
---@field release? fun(player: Entity, how: "drop"|"send_home") The player has to give up what they carry.
---@field hurt? fun(victim: Entity, attacker: Entity) A player is about to lose health or armor.
---@field base? fun(team: Team): (Point?) Where the team's mines do not last long.
---@field protects? fun(target: Entity, attacker: Entity): (boolean?) Something other than a player is about to be hurt. True spares it.
---@field after_death? fun(victim: Entity) After `kill`, and before the player drops anything.

---@class GameType
---@field number number Its `g_gametype`. Choose one from 13 to 255.
---@field name string One word.
---@field title? string By default the name.
---@field base? string The name of a game type, which gives all that is left out here.
---@field teams? boolean By default false, but true in W:ET.
---@field limit? string The setting that holds the score at which the match ends.
---@field map_key? string Its word in the `gametype` keys of an arena map.
---@field shown_as? number The stock type whose displays OpenArena's clients show.
---@field scores_kills? boolean A kill earns the usual points. By default true.
---@field pools_scores? boolean A team gains whatever its players gain.
---@field scarce_weapons? boolean Team deathmatch's rules for weapons and powerups.
---@field duel? boolean Players get no chat from spectators, and an entry is not announced.
---@field allows_runes? boolean By default true.
---@field needs? string[] The classes of which a map needs an entity.
---@field start? fun() The map's entities have spawned, for the first round or a later one.
---@field frame? fun() The end of each frame of play.
---@field kill? fun(victim: Entity, hit: Hit) A player has died.
---@field choose_team? fun(player: Entity, wish: Team): (Team?) The team that a player gets.
---@field spawn_point? fun(player: Entity, first: boolean): (Entity?) Where a life begins.
---@field respawn? fun(player: Entity): (boolean?) False keeps a dead player out for now.
---@field outcome? fun(): (Team|Entity|"nobody"|false|nil) The winner; false to play on; nil to go by the limits.
---@field objective_won? fun(winner: Team, by: Entity) W:ET: the script has run `wm_endround`.
---@field warm_up? fun() In place of `frame`, during the warm-up.
---@field has_players? fun(): (boolean?) False keeps the match in warm-up.
---@field enter? fun(player: Entity) A client has entered the game or changed team.
---@field leave? fun(player: Entity) A player is disconnecting.
---@field intermission? fun() The intermission begins.
---@field rematch? fun() The intermission is over, and the match starts again.
---@field bot_goals? fun(bot: Entity): (BotGoal[]?) What a bot could do now, beside the base's goals.
---@field rounds? RoundRules Rules for types in which a death puts a player out of a round.
---@field team_items? TeamItemHooks Hooks for flags, skulls, markers and obelisks.
---@field on? table<string, function> Hooks as for `mod.on`, which run only while this type is played.

---@alias BotGoalKind "touch"|"attack"|"guard"|"escort"

---@alias BotRole "any"|"attacker"|"defender"

---@class BotGoal
---@field kind? BotGoalKind By default touch.
---@field entity? Entity An enemy or a dropped item has to be seen first.
---@field place? Vector The goal itself, or where to look for the entity.
---@field radius? number How near to guard or escort. By default 300.
---@field priority? integer By default 50. From 80 up, a bot makes no detours.
---@field role? BotRole By default any.
---@field most_bots? integer Of one team. By default 0, which is no limit.
---@field name? string What the inspector shows.

---A handle to an entity. It also has the keys and fields of its class. A player's fields are nil on others.
---@class Entity
---@field alive boolean Read-only. False once the entity is freed. Then only this, `number`, `in_play` and `is_player` can be read.
---@field number integer Read-only. For a player, the client number.
---@field classname string Read-only.
---@field in_play boolean Read-only. False if it is freed, or remains only so that clients see its explosion or pickup.
---@field spawnflags integer Read-only.
---@field targetname? string
---@field target? string
---@field origin Vector
---@field angles Vector For a player, the view angles.
---@field velocity Vector Can be set on players, missiles and items.
---@field old_origin Vector Read-only. Where its latest turn moved it from.
---@field center Vector Read-only. The middle of its box.
---@field mins Vector
---@field maxs Vector
---@field solid Solidity
---@field linked boolean Whether it is in the world, to be hit, touched and seen.
---@field owner? Entity A trace that ignores the owner ignores this entity too. Can be set on a mod's classes.
---@field health integer
---@field damageable boolean
---@field god boolean
---@field no_knockback boolean
---@field frame integer Of its model's animation. Can be set on a mod's classes.
---@field next_think? integer Read-only.
---@field parts table Read-only. The game's own state, as in `door.parts.mover.state`. The manual lists what can be set in it.
---@field model? string A path, which can be set on a mod's classes. In the arena game a player's is a name such as "major/red".
---@field loop_sound? string Can be set on a mod's classes.
---@field visible boolean What is not visible still collides. A player is visible again in their next life.
---@field is_player boolean Read-only. False once a player has left.
---@field name string Read-only. A player's name.
---@field is_bot boolean Read-only. Whether the player is a bot.
---@field team Team Setting it kills a living player, and begins a new life on that team.
---@field score integer A player's score. Ranks and limits follow it.
---@field is_living boolean Read-only. Whether the player is on a team and has health left.
---@field max_health integer What a player's items heal to, and a surplus runs down to, for this life.
---@field spawn_protection integer How much longer the player is protected.
---@field is_on_ground boolean Read-only. Whether a player stands on something.
---@field eye Vector Read-only. The position of a player's eyes.
---@field speed number A player's own g_speed, for this life. Setting nil goes back to the level's.
---@field gravity number A player's own g_gravity, for this life. Setting nil goes back to the level's.
---@field move_type MoveType A living player can be set to normal, frozen, spectating or noclip, for this life.
---@field weapon? string The weapon in a player's hand. One that a mod sets stays until they choose another.
---@field armor integer It cannot be set in W:ET.
---@field holdable? string In the arena game: teleporter, medkit, kamikaze, portal or invulnerability.
---@field class? PlayerClass A W:ET player's class. Setting it replaces their weapons at once.
---@field charge number How full a W:ET player's charge bar is.
---@field is_standing boolean Read-only. W:ET: on a team, and neither wounded nor in limbo.
---@field is_wounded boolean Read-only. W:ET: down, but a medic can still revive them.
---@field is_in_limbo boolean Read-only. W:ET: waiting for the team's next wave.
---@field is_crouched boolean Read-only. Whether a player crouches.
---@field is_prone boolean Read-only. W:ET: lying down.
---@field is_disguised boolean Read-only. W:ET: in an enemy's uniform.
---@field ground? Entity Read-only. What it stands on; nil in the air.
---@field [string] any
local Entity = {}

---Schedules one think after the delay. This replaces any pending think.
---@param ms number
---@param name? string One of its class's `thinks`, in place of `think`.
function Entity:think(ms, name) end

---Cancels the pending think.
function Entity:cancel_think() end

---Removes the entity.
function Entity:free() end

---Fires the entity as a target.
---@param activator? Entity
---@param other? Entity The entity that fires this one; by default the activator.
function Entity:use(activator, other) end

---Uses each of the entity's targets.
---@param activator? Entity
function Entity:fire_targets(activator) end

---One of the entity's targets, at random. If it has none, that is a warning.
---@return Entity?
function Entity:pick_target() end

---Does damage, by the game's rules.
---@param amount number
---@param options? HurtOptions
function Entity:hurt(amount, options) end

---Makes the entity follow the parent, at an offset in the parent's axes. With no parent, detaches it.
---@param parent? Entity
---@param offset? Point
function Entity:attach(parent, offset) end

---Turns the entity into a missile.
---@param options LaunchOptions
function Entity:launch(options) end

---Explodes a missile, which does its splash damage.
function Entity:explode() end

---Moves the entity in a straight line, pushing what is in the way. Its `blocked` and `reached` are called.
---@param destination Point
---@param ms number
function Entity:move_to(destination, ms) end

---Ends a `move_to` where the entity is now.
function Entity:stop() end

---Whether the map has set this spawnflag.
---@param name string One of its class's spawnflags.
---@return boolean
function Entity:has_spawnflag(name) end

---Replaces the entity's spawnflags.
---@param bits number The sum of the flags' bits.
function Entity:set_spawnflags(bits) end

---Reports a warning about the map, with the entity's place in the map.
---@param message string
function Entity:warn(message) end

---Shows a text to one player.
---@param text string
---@param place? Place By default "center".
function Entity:tell(text, place) end

---Plays a sound that only this player hears.
---@param path string
function Entity:play_sound(path) end

---A setting of the client, such as "model".
---@param key string
---@return string?
function Entity:user_info(key) end

---Kills the player whatever protects them, and leaves a body that can be revived.
---@param attacker? Entity
function Entity:wound(attacker) end

---Kills the player as their own `kill` command does.
function Entity:slay() end

---A dead player stands up where they lie. Returns false if they cannot be revived there.
---@param health? number By default half of the maximum.
---@return boolean
function Entity:revive(health) end

---Begins a new life at a spawn point.
function Entity:respawn() end

---Whether the player holds the key down.
---@param key PlayerKey
---@return boolean
function Entity:is_pressing(key) end

---Moves a player as a teleporter does.
---@param destination Point
---@param angles? Point
function Entity:teleport(destination, angles) end

---Gives a weapon and sets its ammunition.
---@param weapon string
---@param ammo number -1 is unlimited. In W:ET a count also limits mines, dynamite, satchels, smoke and packs.
function Entity:give(weapon, ammo) end

---Takes a weapon away.
---@param weapon string
function Entity:take(weapon) end

---The weapons that the player has.
---@return string[]
function Entity:weapons() end

---Nil if the player lacks the weapon; -1 is unlimited.
---@param weapon string
---@return integer?
function Entity:ammo(weapon) end

---Launches one of the game's missiles as if the player had fired it.
---@param missile "grenade"|"rocket"|"plasma"|"hand_grenade"|"smoke_canister"
---@param from Point
---@param direction Point
function Entity:shoot(missile, from, direction) end

---How much longer the powerup lasts; 0 if none.
---@param name Powerup
---@return integer
function Entity:powerup(name) end

---Gives a powerup for this long. 0 takes it away.
---@param name Powerup
---@param ms number
function Entity:set_powerup(name, ms) end

---Sets a W:ET player's class and main weapon, at once and for later lives.
---@param class PlayerClass
---@param main_weapon? string
function Entity:set_class(class, main_weapon) end

---A W:ET player's level of a skill, from 0 to 4.
---@param skill Skill
---@return integer
function Entity:skill(skill) end

---Sets the level. The points stay.
---@param skill Skill
---@param level number
function Entity:set_skill(skill, level) end

---The points earned in a skill.
---@param skill Skill
---@return number
function Entity:skill_points(skill) end

---Adds to a skill and to the score. Levels come at 20, 50, 90 and 140 points.
---@param skill Skill
---@param points number
function Entity:add_skill_points(skill, points) end

---Walks from now on, sliding along walls, climbing steps and falling. With zero it stands.
---@param velocity Point Units per second. Its height is ignored.
function Entity:walk(velocity) end

---Walks in a straight line to the goal, stops there, and gets `reached`.
---@param goal Point
---@param speed number Units per second.
function Entity:walk_toward(goal, speed) end

---Throws a walker into the air.
---@param velocity Point
function Entity:leap(velocity) end

---Calls the `touch` of each trigger that the entity is in. A walker does this by itself.
function Entity:touch_triggers() end

---The goals that the game type and the mods have for the player.
---@return BotGoal[]
function Entity:bot_goals() end

---@class arena
arena = {}

---Has clients draw an entity as a flag's stand or an obelisk.
---@param base Entity
---@param team Team
function arena.show_base(base, team) end

---Sets how a base looks in overload.
---@param base Entity
---@param body Entity
---@param state ObeliskState
---@param glow number
function arena.show_obelisk(base, body, state, glow) end

---Shows the obelisks' health, in percent.
---@param red number
---@param blue number
---@param player? Entity By default everyone.
function arena.show_obelisk_health(red, blue, player) end

---Starts double domination's countdown, from this level time.
---@param start number
---@param player? Entity By default everyone.
function arena.show_hold_start(start, player) end

---Names domination's points.
---@param names string[]
---@param player? Entity By default everyone.
function arena.show_point_names(names, player) end

---Shows who holds each of domination's points; "free" is nobody.
---@param owners Team[]
---@param player? Entity By default everyone.
function arena.show_point_owners(owners, player) end

---A free entity of this class, or else a deathmatch point.
---@param player Entity
---@param classname string
---@return Entity?
function arena.pick_spawn_point(player, classname) end

---Plays the player the line for a carrier who fell just short of scoring.
---@param player Entity
function arena.show_near_capture(player) end

---Adds to a player's score, and shows them the points.
---@param player Entity
---@param points number
---@param origin? Point By default the player's.
function arena.award_points(player, points, origin) end

---Counts a medal, and shows it over the player.
---@param player Entity
---@param award Award
function arena.give_award(player, award) end

---Makes the player gesture.
---@param player Entity
function arena.cheer(player) end

---Has the announcer say a line to everyone.
---@param sound TeamSound
function arena.play_team_sound(sound) end

---Whether the item is a loose one, which will not come back once it is taken.
---@param item Entity
---@return boolean
function arena.is_dropped(item) end

---Makes a taken item appear again.
---@param item Entity
function arena.respawn_item(item) end

---Makes a loose item, which is removed after 30 seconds. Nil if the level is full.
---@param classname string
---@param origin Point
---@param velocity? Point
---@return Entity?
function arena.launch_item(classname, origin, velocity) end

---As `launch_item`, forward from a player.
---@param player Entity
---@param classname string
---@return Entity?
function arena.drop_item(player, classname) end

---Makes an item that lies on the floor at once, and stays. Nil if there is no room.
---@param classname string
---@param origin Point
---@return Entity?
function arena.place_item(classname, origin) end

---The skulls that a harvester carries.
---@param player Entity
---@return integer
function arena.carried_skulls(player) end

---Sets the skulls that clients count and draw behind the player.
---@param player Entity
---@param skulls number
function arena.set_carried_skulls(player, skulls) end

---The colour of the flag on a player; "free" is the neutral one.
---@param player Entity
---@return Team?
function arena.carried_flag(player) end

---Puts a flag on a player, or with nil takes it off.
---@param player Entity
---@param flag? Team
function arena.set_carried_flag(player, flag) end

---Sets clients' flag icons: one number for each flag.
---@param digits number[]
function arena.show_flag_status(digits) end

---Sets the last column of the player's row of the scoreboard.
---@param player Entity
---@param lives number
function arena.show_lives(player, lives) end

---Sets what clients show of a duellist's earlier matches.
---@param player Entity
---@param wins number
---@param losses number
function arena.show_duel_record(player, wins, losses) end

---A free point at that team's base, or else a deathmatch point.
---@param player Entity
---@param team Team
---@param first? boolean Chooses among the points for a first life.
---@return Entity?
function arena.team_spawn_point(player, team, first) end

---Whether the map's visibility data lets one point be seen from the other.
---@param from Point
---@param to Point
---@return boolean
function arena.potentially_visible(from, to) end

---Starts the match again. False if a restart is under way already.
---@param delay? number In ms; clients count it down.
---@return boolean
function arena.restart_match(delay) end

---The spectators who wait for a turn to play, longest wait first.
---@return Entity[]
function arena.waiting_spectators() end

---How many clients played in the last level, and are still loading this one.
---@return integer
function arena.loading_players() end

---As `show_duel_record` last set them. They outlast a restart.
---@param player Entity
---@return integer
function arena.duel_wins(player) end

---As `duel_wins`.
---@param player Entity
---@return integer
function arena.duel_losses(player) end

---Nil if the team has no leader.
---@param team Team
---@return Entity?
function arena.team_leader(team) end

---Makes a red or blue player the leader of their team.
---@param player Entity
function arena.set_team_leader(player) end

---Deals the humans who play to the two teams, best first, and restarts the match.
function arena.shuffle_teams() end

---Sends everyone the scoreboard.
function arena.send_scores() end

---A level time as clients count it, for a server command or a configstring.
---@param time number
---@return integer
function arena.client_time(time) end

---Puts a player out of the round. They watch from their team until they are respawned.
---@param player Entity
function arena.eliminate(player) end

---Whether the player is out of the round.
---@param player Entity
---@return boolean
function arena.is_eliminated(player) end

---Begins a new life, with no corpse and no teleport effect.
---@param player Entity
function arena.respawn_quietly(player) end

---Keeps a player from firing, changing weapons and using a holdable, or lets them again.
---@param player Entity
---@param locked boolean
function arena.lock_weapons(player, locked) end

---Whether the player's weapons are locked.
---@param player Entity
---@return boolean
function arena.weapons_are_locked(player) end

---Adds to the score of all who play and are not eliminated, before any limit is checked.
---@param points number
function arena.reward_survivors(points) end

---Explodes every mine in the next frame.
function arena.set_off_mines() end

---The round's number, its start time, and whether it is live.
---@return Round
function arena.current_round() end

---Sets the round's number, its start time, and whether it is live.
---@param round Round
function arena.set_round(round) end

---Tells all clients the teams' scores and the round's start time.
function arena.announce_round() end

---Tells all clients who attacks in one-way CTF elimination.
---@param team Team
function arena.show_attacking_team(team) end

---@class level
level = {}

---The level's time.
---@return integer
function level.now() end

---The time of the next frame.
---@return integer
function level.next_frame() end

---Whether the level's time stands still.
---@return boolean
function level.paused() end

---The map's name.
---@return string
function level.map() end

---The worldspawn.
---@return Entity
function level.world() end

---The entities that have this targetname.
---@param targetname? string
---@return Entity[]
function level.named(targetname) end

---The entities of a class that are in play, or without a class all of them.
---@param classname? string
---@return Entity[]
function level.find(classname) end

---The linked entities within the radius that are solid, triggers, items or can be hurt.
---@param center Point
---@param radius number
---@return Entity[]
function level.near(center, radius) end

---As `level.near`, for those that reach into a box.
---@param mins Point
---@param maxs Point
---@return Entity[]
function level.in_box(mins, maxs) end

---What a line or a moving box runs into.
---@param from Point
---@param to Point
---@param options? TraceOptions
---@return Obstacle? # Nil if the way is clear.
function level.trace(from, to, options) end

---What a point is in.
---@param point Point
---@return "air"|"water"|"slime"|"lava"|"solid"
function level.contents(point) end

---Makes an entity.
---@param classname string
---@param where? Vector|table<string, KeyValue> Its origin, or its keys as in a map.
---@return Entity? # Nil if the level is full, or the class freed it at once.
function level.spawn(classname, where) end

---Does splash damage, which falls off with distance and is blocked by walls. Clients see no effect.
---@param center Point
---@param damage number
---@param radius number
---@param options? BlastOptions
function level.blast(center, damage, radius, options) end

---A setting's value.
---@param name string
---@return any
function level.setting(name) end

---Changes a setting during play.
---@param name string
---@param value KeyValue
function level.set(name, value) end

---Shows a text to everyone.
---@param text string
---@param place? Place By default "center".
function level.announce(text, place) end

---Writes a line to the server's games.log, as it is, for tools that read that file.
---@param line string
function level.log(line) end

---Shows an effect, which does no damage.
---@param name Effect
---@param origin Point
---@param options? EffectOptions
function level.effect(name, origin, options) end

---Plays a sound.
---@param path string
---@param origin? Point Without one, the sound is heard everywhere.
function level.sound(path, origin) end

---The player with this client number.
---@param client number
---@return Entity?
function level.player(client) end

---Everyone who has joined, spectators included.
---@return Entity[]
function level.players() end

---A figure of a weapon, as mods have tuned it. Nil for one that is left to the game.
---@param weapon string
---@param name string
---@return number?
function level.weapon_figure(weapon, name) end

---A figure of an item, as mods have tuned it. Nil for one that is left to the game.
---@param classname string
---@param name string
---@return number?
function level.item_figure(classname, name) end

---Every figure that can be tuned.
---@return Figure[]
function level.figures() end

---The best way on foot as the level stands now, or nil if there is none.
---@param from Entity|Point
---@param to Entity|Point
---@param team? Team Whose doors open. By default the team of `from`, if that is a player.
---@return Route?
function level.route(from, to, team) end

---The gates, locked doors and missing constructions that are in the way of a route.
---@param from Entity|Point
---@param to Entity|Point
---@param team? Team Whose doors open. By default the team of `from`, if that is a player.
---@return Entity[]
function level.route_obstacles(from, to, team) end

---The spawn points that the team can use now.
---@param team? Team By default anyone's.
---@return Entity[]
function level.spawn_points(team) end

---Calls one of the mod's timers once, after the delay.
---@param ms number
---@param name string
---@param value? any Is passed to the function. It can be whatever `state` can hold.
---@return Entity? # Free it to cancel the call. Nil if the level is full.
function level.after(ms, name, value) end

---@class match
match = {}

---Whether the match is in play, or before or after.
---@return MatchPhase
function match.phase() end

---The name of the game type that is played.
---@return string
function match.game_type() end

---The `g_gametype` of each game type, by name.
---@return table<string, integer>
function match.game_types() end

---Whether the game type has teams.
---@return boolean
function match.has_teams() end

---A team's score.
---@param team Team
---@return integer
function match.team_score(team) end

---Ranks and limits follow by the end of the frame.
---@param team Team
---@param score number
function match.set_team_score(team, score) end

---In the arena game the announcer reports a gain.
---@param team Team
---@param points? number By default 1.
function match.add_team_score(team, points) end

---The players who are not spectating, highest score first.
---@return Entity[]
function match.ranked_players() end

---The score at which the game type ends the match; 0 if there is none.
---@return integer
function match.score_limit() end

---Ends the match. Returns false if it has ended already.
---@param winner Team|Entity|"nobody"
---@param reason? string For the logs and reports.
---@param message? string What players read; by default the winner and the reason.
---@return boolean
function match.finish(winner, reason, message) end

---Nil until the match has ended.
---@return Outcome?
function match.outcome() end

---Whether the time limit or the score limit would end the match now.
---@return boolean
function match.limit_reached() end

---Spawns the map's entities and the players anew, and keeps the scores. Returns false if the match has ended, or a
---restart is under way already.
---@param delay? number In milliseconds.
---@return boolean
function match.restart_round(delay) end

---Whether a restart has been asked for, and the new round has not yet begun.
---@return boolean
function match.is_restarting() end

---The round's number, from 1.
---@return integer
function match.round() end

---The level time at which the match began.
---@return integer
function match.start_time() end

---The level time at which the round began.
---@return integer
function match.round_start_time() end

---W:ET: the round, its clock and the wins.
---@return MatchStatus
function match.status() end

---W:ET: nil until the present round has ended, even if the match goes on after it.
---@return Outcome?
function match.round_outcome() end

---W:ET: the level time at which the team's next wave is due.
---@param team Team
---@return integer
function match.next_wave(team) end

---W:ET: whether the player is ready for play to begin, or for the intermission to end.
---@param player Entity
---@return boolean
function match.is_ready(player) end

---W:ET: whether the player is a referee.
---@param player Entity
---@return boolean
function match.is_referee(player) end

---W:ET: how often the player can still respawn in this round; -1 without a limit.
---@param player Entity
---@return integer
function match.respawns_left(player) end

---@class mod
---@field game "arena"|"et"
---@field edition "legacy"|"2.60"|false Which W:ET is played; false in the arena game.
mod = {}

---Declares a class of entity.
---@param classname string
---@param class Class
function mod.class(classname, class) end

---Adds keys, fields and spawnflags to a class, and wraps its callbacks.
---@param classname string
---@param extension Extension
function mod.extend(classname, extension) end

---Declares a hook.
---@param event string
---@param hook function
---@overload fun(event: "script_event", hook: fun(entity: Entity, event: ScriptEvent, parameter: string): false?) An event is raised on an entity that has a script name. After a veto its handler does not run.
---@overload fun(event: "deed", hook: fun(kind: DeedKind, player?: Entity, subject: Entity)) W:ET: a player, or with none a script or a timer, has done a deed.
---@overload fun(event: "mounted_fire", hook: fun(player: Entity, gun: Entity): false?) W:ET: a mounted gun is about to fire. After a veto there is no shot.
---@overload fun(event: "start", hook: fun()) The map has spawned, or the mod is new to a running level.
---@overload fun(event: "reload", hook: fun()) The mod's new code has taken over.
---@overload fun(event: "frame", hook: fun()) The entities have had their turns.
---@overload fun(event: "finish", hook: fun(winner: string)) The round is decided.
---@overload fun(event: "connect", hook: fun(request: Request): string|false|nil) A client asks to join. Return false or a reason to refuse.
---@overload fun(event: "join", hook: fun(player: Entity)) A player has joined.
---@overload fun(event: "user_info", hook: fun(player: Entity)) A player has changed their user info.
---@overload fun(event: "leave", hook: fun(player: Entity)) A player is about to leave.
---@overload fun(event: "press", hook: fun(player: Entity, key: PlayerKey)) A player has pressed a key.
---@overload fun(event: "command", hook: fun(player: Entity, verb: string, words: string[]): false?) A client has sent a command.
---@overload fun(event: "chat", hook: fun(player: Entity, text: string, verb: string): false?) A client has sent say, say_team or tell.
---@overload fun(event: "console", hook: fun(verb: string, words: string[]): false?) The console has sent a command that some mod has.
---@overload fun(event: "player_spawn", hook: fun(player: Entity)) A life has begun.
---@overload fun(event: "death", hook: fun(player: Entity, hit: Hit)) A player has died or fallen wounded.
---@overload fun(event: "damage", hook: fun(target: Entity, hit: Hit): number|false|nil) An entity is hit, before armor and protection. Return a number to change the amount.
---@overload fun(event: "lethal_damage", hook: fun(target: Entity, hit: Hit): false?) A hit would kill, after armor and protection.
---@overload fun(event: "fire", hook: fun(player: Entity, weapon: string): false?) A weapon in the hand is about to go off.
---@overload fun(event: "launch", hook: fun(missile: Entity, shooter?: Entity)) A missile has been launched and set up.
---@overload fun(event: "pickup", hook: fun(player: Entity, item: Entity): false?) A player is about to take an item or an objective.
---@overload fun(event: "round_start", hook: fun(number: integer)) A round after the first has begun.
function mod.on(event, hook) end

---Declares a command for players.
---@param verb string
---@param run fun(player: Entity, words: string[])
function mod.command(verb, run) end

---Declares a command for the server's console.
---@param verb string
---@param run fun(words: string[])
function mod.console(verb, run) end

---Declares a setting of the mod's own.
---@param name string
---@param setting Key
function mod.setting(name, setting) end

---Changes a setting as the level starts, unless the operator gives it.
---@param name string
---@param value KeyValue
function mod.set(name, value) end

---Names a function for `level.after`.
---@param name string
---@param run fun(value: any)
function mod.timer(name, run) end

---Changes figures of a weapon. `gentity classes --figures` lists them.
---@param name string
---@param figures table<string, number> Values by name.
function mod.tune_weapon(name, figures) end

---Changes figures of an item, such as its `amount` and its `respawn` in seconds.
---@param classname string
---@param figures table<string, number> Values by name.
function mod.tune_item(classname, figures) end

---Declares figures for a weapon of the mod's own, which later mods can tune.
---@param weapon string
---@param figures table<string, number|{default: number, help: string?, least: number?, most: number?}>
function mod.figures(weapon, figures) end

---Declares a game type, which the setting `g_gametype` can choose.
---@param declaration GameType
function mod.game_type(declaration) end

---Declares a function that says what a bot could do now. It can only read.
---@param goals fun(bot: Entity): (BotGoal[]?)
function mod.bot_goals(goals) end

---@class objectives
objectives = {}

---How many objectives players are shown.
---@return integer
function objectives.count() end

---As `wm_number_of_objectives`.
---@param count number
function objectives.set_count(count) end

---How a team is shown one of those objectives.
---@param number number
---@param team Team
---@return ObjectiveStatus
function objectives.status(number, team) end

---As `wm_objective_status`.
---@param number number
---@param team Team
---@param status ObjectiveStatus
function objectives.set_status(number, team, status) end

---The map's objectives as they stand, in order of entity number. It is whole from 300 ms on.
---@return Objective[]
function objectives.list() end

---Finishes a construction's next stage. Returns false if there is none to build.
---@param construction Entity
---@return boolean
function objectives.build(construction) end

---Returns a stolen objective to its stand. Returns false if it was not away.
---@param stand Entity
---@return boolean
function objectives.send_home(stand) end

---Whether the player carries an objective.
---@param player Entity
---@return boolean
function objectives.carries(player) end

---Drops the player's objective, if any, where they stand.
---@param player Entity
function objectives.drop(player) end

---Has a standing player take a checkpoint. Returns false if they cannot, or it is theirs.
---@param checkpoint Entity
---@param player Entity
---@return boolean
function objectives.capture(checkpoint, player) end

---Adds to the player's tally for objectives, which is no part of the score.
---@param player Entity
---@param points number
function objectives.add_points(player, points) end

---The side of a player, a missile, a charge or a construction; "free" if it has none.
---@param entity Entity
---@return Team
function objectives.team_of(entity) end

---Tells every mod's `deed` hook of a deed at an objective of this mod's own.
---@param kind DeedKind
---@param player? Entity
---@param subject Entity
function objectives.raise_deed(kind, player, subject) end

---@class script
script = {}

---The entity's `scriptname`; nil if it has none.
---@param entity Entity
---@return string?
function script.name(entity) end

---The entities with this script name, in order of entity number.
---@param script_name string
---@return Entity[]
function script.named(script_name) end

---The map's `script_multiplayer`; nil if it has none.
---@return Entity?
function script.game_manager() end

---Runs the entity's handler for an event, if it has a script name and such a handler.
---@param entity Entity
---@param event ScriptEvent
---@param parameter? string
function script.raise(entity, event, parameter) end

---As a script's `trigger` action: raises that trigger on every entity with the script name.
---@param script_name string
---@param name string
function script.trigger(script_name, name) end

---One of the accumulators of an entity that has a script name.
---@param entity Entity
---@param index number
---@return integer
function script.accum(entity, index) end

---As `accum INDEX set VALUE` in the entity's script.
---@param entity Entity
---@param index number
---@param value number
function script.set_accum(entity, index, value) end

---One of the level's accumulators.
---@param index number
---@return integer
function script.global_accum(index) end

---As `globalaccum INDEX set VALUE`.
---@param index number
---@param value number
function script.set_global_accum(index, value) end

---The state that `setstate` has given the entity.
---@param entity Entity
---@return EntityState
function script.state(entity) end

---As `setstate`, for one entity.
---@param entity Entity
---@param state EntityState
function script.set_state(entity, state) end

---@class server
server = {}

---Disconnects a player after this frame.
---@param player Entity
---@param reason? string
function server.kick(player, reason) end

---Changes the map after this frame. The rotation goes on afterwards.
---@param map string
function server.change_map(map) end

---Starts the map again after this frame.
function server.restart_map() end

---Runs one console command after this frame, whatever semicolons it holds.
---@param command string
---@param ... string|number Each is one word, so put players' text here.
function server.command(command, ...) end

---In a console command, answers whoever typed it or sent it by rcon.
---@param text string
function server.reply(text) end

---A setting's text, as the server's console shows it. Passwords are refused.
---@param name string
---@return string?
function server.setting(name) end

---In milliseconds, up to 999. It is 0 without a server.
---@param player Entity
---@return integer
function server.ping(player) end

---@class storage
storage = {}

---A copy of what this mod has stored at the key, or nil.
---@param key string
---@return any
function storage.get(key) end

---Keeps a value for later maps and later runs of the server.
---@param key string
---@param value any A boolean, number, string, vector or table of those. Nil erases the key.
function storage.set(key, value) end

---This mod's first 1,000 keys that begin with the prefix, in order of their bytes.
---@param prefix? string
---@param after? string The last key of the call before, to get the next 1,000.
---@return string[]
function storage.keys(prefix, after) end

---@class weapons
weapons = {}

---Whether the team's debt for air strikes and artillery is below its budget.
---@param team Team
---@return boolean
function weapons.support_available(team) end

---Adds one strike to that debt.
---@param team Team
function weapons.charge_for_support(team) end

---Reserves one of the team's planes. Returns false if all are busy or there is no support.
---@param team Team
---@return boolean
function weapons.take_plane(team) end

---Gives a reserved plane back.
---@param team Team
function weapons.return_plane(team) end

---The point in the sky above this one; nil under a roof, or under an entity other than `pass`.
---@param point Point
---@param pass? Entity
---@return Vector?
function weapons.sky_above(point, pass) end

---Where a bomb that is released here comes down; nil if it meets nothing.
---@param point Point
---@return Vector?
function weapons.ground_below(point) end

---Places a bomb as an air strike does. It waits unseen where it will explode.
---@param point Point
---@param bomb Bomb
---@return Entity?
function weapons.bomb(point, bomb) end

---Sends a player a message from the pilot or the battery, and logs it.
---@param player Entity
---@param text string
function weapons.radio(player, text) end

---Fires a bullet as W:ET's guns do.
---@param bullet Bullet
function weapons.fire_bullet(bullet) end

---Launches a missile of the class `grenade`, which is the owner's and their side's.
---@param owner Entity
---@param missile WeaponLaunch
---@return Entity?
function weapons.launch(owner, missile) end

---Where a thrown weapon would leave the player's hand now, and how fast.
---@param player Entity
---@param weapon string
---@return ThrowStart
function weapons.plan_throw(player, weapon) end

---Throws a grenade, canister, smoke bomb, dynamite, satchel or landmine for a player, at no cost.
---@param player Entity
---@param weapon string
---@param start? ThrowStart
---@param fuse? number
---@return Entity?
function weapons.throw(player, weapon, start, fuse) end

---How many more landmines the team may arm.
---@param team Team
---@return integer
function weapons.mines_left(team) end

---When the stock server's next frame of 50 ms would be, whatever this level's frame rate.
---@return integer
function weapons.next_tick() end

---Whether the charge bar holds this much, in the time that it takes to fill.
---@param player Entity
---@param ms number
---@return boolean
function weapons.has_charge(player, ms) end

---Takes charge from the bar, which stays between empty and full.
---@param player Entity
---@param ms number Negative for a refund.
function weapons.spend_charge(player, ms) end

---Whether the player looks through a rifle's scope.
---@param player Entity
---@return boolean
function weapons.is_scoped(player) end

---Whether a fuse burns in the player's hand.
---@param player Entity
---@return boolean
function weapons.holds_lit_grenade(player) end

---Lowers the player's binoculars until they next ask for them.
---@param player Entity
function weapons.lower_binoculars(player) end

---Takes a stolen uniform from the player, as a loud shot does.
---@param player Entity
function weapons.end_disguise(player) end

---Holds a player still at a point, with none of a teleport's effects.
---@param player Entity
---@param point Point
function weapons.seat(player, point) end

---Mounts a gun or a vehicle's. Returns false if the player cannot take it now.
---@param gun Entity
---@param player Entity
---@return boolean
function weapons.mount(gun, player) end

---Forces a player off their gun, if they man one.
---@param player Entity
function weapons.dismount(player) end

---The gun or vehicle that the player has mounted.
---@param player Entity
---@return Entity?
function weapons.mounted_gun(player) end

---Whether the entity is the gun or the tripod of a broken `misc_mg42`.
---@param gun Entity
---@return boolean
function weapons.is_broken(gun) end

---Mends a `misc_mg42`, if it is broken.
---@param gun Entity
function weapons.repair(gun) end

---The mod's one table that is saved with the level.
---@type table
state = {}
