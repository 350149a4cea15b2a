// The Lua binding of the public API, for the programs that host scripts: mods and map tests.
//
// To add to the API, write the C++ function in a header of include/gentity, with all its checks. Then declare it in the
// file of its subject, which subjects.hpp lists:
//
//   api.function({.name = "Entity:give", .arguments = {"weapon", {"ammo", -1, 32767}}, .on = EntityFilter::player,
//                 .binds = "give_weapon", .help = "Gives a weapon."}, give_weapon);
//
// The types of the arguments follow from the function's (values.hpp). Tests then fail until the manual has the new
// name, and `gentity classes --format lua` has rewritten assets/mods/types/gentity.lua.
#pragma once

// IWYU pragma: begin_exports
#include "lua/api/handles.hpp"
#include "lua/sandbox/arguments.hpp"
#include "lua/sandbox/library.hpp"
#include "lua/sandbox/sandbox.hpp"
#include "lua/sandbox/vectors.hpp"
// IWYU pragma: end_exports
