---@meta
-- What a gentity mod can use, for editors that run the Lua Language Server. docs/mods.md is the manual.
-- Times are in milliseconds, and angles in degrees: pitch, yaw, roll.

---Three floats. It cannot be changed. It has `+`, `-`, `*`, `/` and `==`.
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

---A zero vector stays zero.
---@return Vector
function Vector:normalized() end

---@param other Point
---@return number
function Vector:dot(other) end

---@param other Point
---@return Vector
function Vector:cross(other) end

---The angles that look along this direction.
---@return Vector
function Vector:angles() end

---The directions of these angles.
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
---@alias KeyValue number|boolean|string|Vector
---@alias Place "center"|"chat"|"console"

---@class Hit
---@field amount integer In `pain`, `die` and `death`, the health that was lost.
---@field attacker Entity The world if there is no other.
---@field inflictor Entity The missile, or the attacker again.
---@field means string Such as "rocket_splash" or "lava".
---@field point Vector
---@field direction? Vector
---@field splash boolean

---@class HurtOptions
---@field attacker? Entity
---@field inflictor? Entity
---@field means? string
---@field direction? Point Without one there is no knockback.
---@field point? Point
---@field no_armor? boolean
---@field no_protection? boolean Hurts team mates too.

---@class LaunchOptions
---@field velocity Point
---@field gravity? boolean
---@field bounce? "none"|"elastic"|"half"|"soft"
---@field weapon? string Whose missile and explosion clients draw; by default a rocket's.
---@field owner? Entity Is credited, and is not hit.
---@field damage? number On contact.
---@field splash_damage? number
---@field splash_radius? number
---@field means? string

---A checked handle. It also has the keys and fields of its class.
---@class Entity
---@field alive boolean Read-only. Once it is false, only `number` can still be read.
---@field number integer Read-only. For a player, the client number.
---@field classname string Read-only.
---@field is_player boolean Read-only.
---@field spawnflags integer Read-only.
---@field targetname? string
---@field target? string
---@field owner? Entity Traces that pass the owner pass this too. Can be set on a mod's classes.
---@field origin Vector
---@field angles Vector Of a player, the view.
---@field velocity Vector Can be set on players, missiles and items.
---@field center Vector Read-only. The middle of its box.
---@field mins Vector
---@field maxs Vector
---@field solid "none"|"solid"|"body"|"corpse"|"trigger"
---@field linked boolean Whether it is in the world, to be hit, touched and seen.
---@field health integer
---@field damageable boolean
---@field god boolean
---@field model? string Can be set on a mod's classes.
---@field frame integer Can be set on a mod's classes.
---@field loop_sound? string Can be set on a mod's classes.
---@field visible boolean
---@field next_think? integer Read-only.
---@field parts table Read-only. The game's own state, as in `door.parts.mover.state`.
---@field name? string Read-only. A player's.
---@field team? string Read-only. A player's: free, red, blue, axis, allies or spectator.
---@field score? integer Read-only. A player's.
---@field armor? integer A player's.
---@field weapon? string In a player's hand.
---@field eye? Vector Read-only. A player's.
---@field [string] any
local Entity = {}

---Thinks once, after the delay. This replaces any pending think.
---@param ms number
---@param name? string One of its class's `thinks`, in place of `think`.
function Entity:think(ms, name) end

function Entity:cancel_think() end

function Entity:free() end

---@param activator? Entity
---@param other? Entity What fired it; by default the activator.
function Entity:use(activator, other) end

---@param activator? Entity
function Entity:fire_targets(activator) end

---@param amount number
---@param options? HurtOptions
function Entity:hurt(amount, options) end

---@param name string One of its class's spawnflags.
---@return boolean
function Entity:has_spawnflag(name) end

---Makes it follow the parent, at an offset in the parent's axes. With no parent it stops.
---@param parent? Entity
---@param offset? Point
function Entity:attach(parent, offset) end

---Makes it a missile.
---@param options LaunchOptions
function Entity:launch(options) end

---Ends a missile, with its splash damage.
function Entity:explode() end

---Moves it in a straight line, pushing what is in the way. Its `blocked` and `reached` follow.
---@param destination Point
---@param ms number
function Entity:move_to(destination, ms) end

---Reports a fault of the map, with the entity's place in it.
---@param message string
function Entity:warn(message) end

---Moves a player as a teleporter does.
---@param destination Point
---@param angles? Point
function Entity:teleport(destination, angles) end

---@param weapon string
---@param ammo integer -1 is unlimited.
function Entity:give(weapon, ammo) end

---@param weapon string
function Entity:take(weapon) end

---@param weapon string
---@return integer? rounds Nil if the player lacks the weapon; -1 is unlimited.
function Entity:ammo(weapon) end

---Launches one of the game's missiles in a player's name.
---@param missile "grenade"|"rocket"|"plasma"|"hand_grenade"|"smoke_canister"
---@param from Point
---@param direction Point
function Entity:shoot(missile, from, direction) end

---@param text string
---@param place? Place
function Entity:tell(text, place) end

---@param key string
---@return string?
function Entity:user_info(key) end

---@class TraceOptions
---@field hits? "solid"|"shot"|"player"|"liquid" What stops it; by default "solid".
---@field pass? Entity
---@field mins? Point
---@field maxs? Point

---@class Obstacle
---@field point Vector
---@field normal Vector
---@field fraction number
---@field entity? Entity
---@field sky boolean
---@field start_solid boolean

level = {}

---@return integer
function level.now() end

---@return string
function level.map() end

---@return Entity
function level.world() end

---@param classname string
---@param where? Vector|table<string, KeyValue> Its origin, or its keys as in a map.
---@return Entity? entity Nil if the level is full, or the class freed it at once.
function level.spawn(classname, where) end

---@param client integer
---@return Entity?
function level.player(client) end

---@return Entity[]
function level.players() end

---@param targetname? string
---@return Entity[]
function level.named(targetname) end

---@param classname? string Without one, every entity.
---@return Entity[]
function level.find(classname) end

---The linked entities within reach that are solid, triggers, items or can be hurt.
---@param center Point
---@param radius number
---@return Entity[]
function level.near(center, radius) end

---@param from Point
---@param to Point
---@param options? TraceOptions
---@return Obstacle? obstacle Nil if the way is clear.
function level.trace(from, to, options) end

---@param point Point
---@return "air"|"water"|"slime"|"lava"|"solid"
function level.contents(point) end

---Damage that falls off toward the radius, and needs a clear line. It shows nothing.
---@param center Point
---@param damage number
---@param radius number
---@param options? { attacker?: Entity, inflictor?: Entity, means?: string, spared?: Entity }
function level.blast(center, damage, radius, options) end

---@param name "explosion"|"rail"|"lightning"|"teleport_in"|"teleport_out"|"gibs"|"bounce"
---@param origin Point
---@param options? { weapon?: string, normal?: Point, from?: Point } A rail or lightning needs `from`.
function level.effect(name, origin, options) end

---@param path string
---@param origin? Point Without one it is heard everywhere.
function level.sound(path, origin) end

---@param text string
---@param place? Place
function level.announce(text, place) end

---@param name string
---@return any
function level.setting(name) end

---@param name string
---@param value KeyValue
function level.set(name, value) end

---@alias Key KeyValue|{ default: KeyValue, help?: string }

---@class Members
---@field help? string
---@field keys? table<string, Key> What a map can set. Each keeps the type of its default.
---@field fields? table<string, KeyValue> What each entity remembers, with the first values.
---@field spawnflags? table<string, integer|{ bit: integer, help?: string }>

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

---@class mod
---@field game "arena"|"et"
mod = {}

---@param classname string
---@param class Class
function mod.class(classname, class) end

---@param classname string
---@param extension Extension
function mod.extend(classname, extension) end

---@param event string
---@param hook function
---@overload fun(event: "start", hook: fun())
---@overload fun(event: "reload", hook: fun())
---@overload fun(event: "frame", hook: fun())
---@overload fun(event: "finish", hook: fun(winner: string))
---@overload fun(event: "connect", hook: fun(request: Request): string|false|nil)
---@overload fun(event: "join", hook: fun(player: Entity))
---@overload fun(event: "user_info", hook: fun(player: Entity))
---@overload fun(event: "player_spawn", hook: fun(player: Entity))
---@overload fun(event: "leave", hook: fun(player: Entity))
---@overload fun(event: "death", hook: fun(player: Entity, hit: Hit))
---@overload fun(event: "damage", hook: fun(target: Entity, hit: Hit): number|false|nil)
---@overload fun(event: "fire", hook: fun(player: Entity, weapon: string): false?)
---@overload fun(event: "chat", hook: fun(player: Entity, text: string, verb: string): false?)
---@overload fun(event: "command", hook: fun(player: Entity, verb: string, words: string[]): false?)
---@overload fun(event: "console", hook: fun(verb: string, words: string[]): false?)
function mod.on(event, hook) end

---@param verb string
---@param run fun(player: Entity, words: string[])
function mod.command(verb, run) end

---@param verb string
---@param run fun(words: string[])
function mod.console(verb, run) end

---@param name string
---@param setting Key
function mod.setting(name, setting) end

---Changes a setting, unless the operator gives it.
---@param name string
---@param value KeyValue
function mod.set(name, value) end

---@class WeaponFigures
---@field damage? number
---@field splash_damage? number
---@field splash_radius? number
---@field speed? number
---@field fuse? number
---@field refire? number
---@field spread? number
---@field range? number

---@param name string
---@param figures WeaponFigures
function mod.tune_weapon(name, figures) end

---@param classname string
---@param figures { amount?: number, respawn?: number } The respawn time is in seconds; -1 is never.
function mod.tune_item(classname, figures) end

---The mod's one table that is saved with the level.
---@type table
state = {}
