-- Prints what Lua would otherwise take from the C library, for two systems to be compared.
map("floor.map", { game = "arena" })

local functions = { "sin", "cos", "tan", "asin", "acos", "atan", "exp", "log", "sqrt", "sinh", "cosh", "tanh", "log10" }
local edges = { 0.0, -0.0, 0.5, -2.5, 1e15, 1e100, 1e5, 2 ^ -1074, math.huge, -math.huge, 0 / 0, -(0 / 0) }

-- A checksum of every digit of many results.
local function digest(result_of)
  local sum = 0
  for i = 1, 400 do
    local text = ("%.17g"):format(result_of((i - 200) / 201 * (i % 3 == 0 and 40 or 1)))
    sum = sum * 31 + #text + (tonumber((text:gsub("%D", ""):sub(-15))) or 0)
  end
  return sum
end

local function at_edges(result_of)
  local results = {}
  for i, value in ipairs(edges) do results[i] = tostring(result_of(value)) end
  return table.concat(results, " ")
end

test("numbers", function()
  for _, name in ipairs(functions) do print(name, digest(math[name]), at_edges(math[name])) end
  for name, result_of in pairs {
    power = function(x) return 1.7 ^ x + math.abs(x) ^ 0.3 end,
    modulo = function(x) return x % 0.37 end,
    modulo_of = function(x) return 5.5 % x end,
    fmod = function(x) return math.fmod(x, 0.0) end,
    quotient = function(x) return x // 0.37 end,
    fraction = function(x) return select(2, math.modf(x)) end,
    parsed = function(x) return tonumber(("%.16e"):format(x)) or 0 end,
  } do
    print(name, digest(result_of), at_edges(result_of))
  end
  for _, form in ipairs { "%g", "%09g", "%-9g", "%9g", "%5.0f", "%+.3e", "%#G", "%a", "%.2A", "%q" } do
    print(form, at_edges(function(x) return form:format(x) end))
  end
  print(("%d %x %5s %c"):format(math.mininteger, -1, "é", 65), 0x1.8p1, tonumber("0x.1fffffffffffffffp4"), 1e23, 2 ^ 63)
  print("a" < "B", "é" < "z", ("é"):upper(), ("\xe9"):find("%a"), ("\t"):find("%g"), tonumber("inf"), tonumber("1e999"))
end)
