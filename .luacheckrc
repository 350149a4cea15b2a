std = "lua54"
max_line_length = 120

files["assets/mods"] = {
  read_globals = { "mod", "level", "vec" },
  globals = { "state" },
  -- The sandbox has none of these.
  not_globals = {
    "collectgarbage", "coroutine", "debug", "dofile", "io", "load", "loadfile", "os", "package", "rawget", "rawlen",
    "rawset", "require", "warn",
  },
}

-- Declarations only, so no parameter is used.
files["assets/mods/types"] = { globals = { "mod", "level", "vec" }, unused_args = false, ignore = { "241" } }

local test_api = {
  "level", "vec", "map", "test", "join", "wait", "entity", "spawn", "console", "set", "expect", "expect_equal",
  "expect_near", "expect_announcement", "expect_no_announcement", "expect_event", "expect_no_event", "expect_winner",
  "expect_open", "expect_closed", "expect_gone", "expect_no_warnings",
}
files["assets/tests"] = { read_globals = test_api }
files["tests/map_test"] = { read_globals = test_api }
files["assets/tests/types"] = { globals = test_api, unused_args = false, ignore = { "121", "241" } }
files["tests/replay/samples"] = { read_globals = { "mod", "level", "vec" }, globals = { "state" } }
