// Included by lua.h while Lua is built for Windows, where it would otherwise keep to C89 and treat numbers in
// hexadecimal differently than on Linux.
#pragma once

#define lua_strx2number(text, end) lua_str2number(text, end)
#define lua_number2strx(lua, buffer, size, format, number) l_sprintf(buffer, size, format, number)
