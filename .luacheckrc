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
