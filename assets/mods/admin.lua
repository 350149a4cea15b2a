-- Admin levels and bans that outlast the server. The console or rcon appoints the first admin: `admin level Ann 3`.
-- Players then type the same commands, as in `admin kick Bob camping`. A player is known by the cl_guid that their
-- client sends.

local CONSOLE_LEVEL = 4

local function guid_of(user_info_value)
  return user_info_value and #user_info_value == 32 and user_info_value or nil
end

local function level_of(player)
  local guid = guid_of(player:user_info("cl_guid"))
  return guid and storage.get("level/" .. guid) or 0
end

-- A number wins over a name, so that nobody can stand in for another player by renaming.
local function find_player(word)
  for _, player in ipairs(level.players()) do
    if tonumber(word) == player.number or (not tonumber(word) and player.name:lower() == word:lower()) then
      return player
    end
  end
end

-- Each `run` returns its answer. With `on_player`, the first word names a player below the caller's level.
local COMMANDS = {
  players = { level = 1, usage = "", run = function()
    local lines = {}
    for _, player in ipairs(level.players()) do
      lines[#lines + 1] = ("%d %s^7: level %d, ping %d"):format(player.number, player.name, level_of(player),
                                                                server.ping(player))
    end
    return table.concat(lines, "\n")
  end },
  kick = { level = 1, usage = "PLAYER [REASON]", on_player = true, run = function(words, player)
    server.kick(player, table.concat(words, " ", 3):sub(1, 100))
    return "Kicked " .. player.name
  end },
  restart = { level = 2, usage = "", run = function()
    server.restart_map()
    return "Restarting"
  end },
  map = { level = 2, usage = "MAP", run = function(words)
    if not words[2] then return end
    server.change_map(words[2])
    return "Changing to " .. words[2]
  end },
  ban = { level = 3, usage = "PLAYER", on_player = true, run = function(_, player, guid)
    if not guid then return player.name .. " has no cl_guid" end
    storage.set("ban/" .. guid, player.name)
    server.kick(player, "banned")
    return "Banned " .. player.name
  end },
  unban = { level = 3, usage = "NAME", run = function(words)
    for _, key in ipairs(storage.keys("ban/")) do
      if storage.get(key) == words[2] then
        storage.set(key, nil)
        return "Unbanned " .. words[2]
      end
    end
  end },
  level = { level = 3, usage = "PLAYER LEVEL", on_player = true, run = function(words, player, guid, own_level)
    local wanted = math.tointeger(tonumber(words[3] or "") or -1)
    if not wanted or wanted < 0 or wanted >= own_level then return "The level must be from 0 to " .. own_level - 1 end
    if not guid then return player.name .. " has no cl_guid" end
    storage.set("level/" .. guid, wanted > 0 and wanted or nil)
    return ("%s^7 has level %d"):format(player.name, wanted)
  end },
}

local function run(own_level, words)
  local command = COMMANDS[words[1] or ""]
  if not command then return "The commands are players, kick, restart, map, ban, unban and level" end
  if own_level < command.level then return "That needs level " .. command.level end
  local usage = ("usage: admin %s %s"):format(words[1], command.usage)
  if not command.on_player then return command.run(words) or usage end
  local player = words[2] and find_player(words[2])
  if not player then return usage end
  if level_of(player) >= own_level then return player.name .. "^7 is not below your level" end
  return command.run(words, player, guid_of(player:user_info("cl_guid")), own_level)
end

mod.console("admin", function(words) server.reply(run(CONSOLE_LEVEL, words)) end)

mod.command("admin", function(player, words)
  for line in run(level_of(player), words):gmatch("[^\n]+") do player:tell(line, "console") end
end)

mod.on("connect", function(request)
  local guid = guid_of(request.user_info.cl_guid)
  if guid and storage.get("ban/" .. guid) then return "you are banned" end
end)
