std = "lua54"
max_line_length = 120

local mod_api = { "arena", "level", "match", "mod", "objectives", "script", "server", "storage", "vec", "weapons" }
files["assets/mods"] = {
  read_globals = mod_api,
  globals = { "state" },
  -- The sandbox has none of these.
  not_globals = {
    "collectgarbage", "coroutine", "debug", "dofile", "io", "load", "loadfile", "os", "package", "rawget", "rawlen",
    "rawset", "require", "warn",
  },
}

-- Generated declarations, so no parameter is used, and an annotation stays on one line.
files["assets/mods/types"] = { globals = mod_api, unused_args = false, ignore = { "241" }, max_line_length = false }

local test_api = {
  "level", "vec", "map", "test", "join", "wait", "entity", "spawn", "console", "set", "expect", "expect_equal",
  "expect_near", "expect_announcement", "expect_no_announcement", "expect_event", "expect_no_event", "expect_winner",
  "expect_open", "expect_closed", "expect_gone", "expect_no_warnings", "restart", "change_map", "expect_reachable",
  "expect_unreachable", "grant_jump", "expect_spawn", "expect_objective", "expect_accum", "expect_globalaccum",
  "expect_script_line", "match", "expect_match_winner", "next_round", "add_bots",
}
files["assets/tests"] = { read_globals = test_api }
files["tests/tools/test"] = { read_globals = test_api }
files["tests/windows"] = { read_globals = test_api }
files["assets/tests/types"] = { globals = test_api, unused_args = false, ignore = { "121", "241" } }
files["tests/replay/samples"] = { read_globals = { "mod", "level", "vec" }, globals = { "state" } }
