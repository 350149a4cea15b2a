// Recognises a mod that was written for ET: Legacy's Lua API, which would otherwise do nothing or fail obscurely.
#pragma once

#include "lua/sandbox/sandbox.hpp"

namespace gentity::lua {

/// Returns a warning about the first ET: Legacy callback, such as `et_InitGame`, that the loaded file defines.
std::optional<Diagnostic> find_legacy_callback(lua_State* lua);

/// Appends porting advice to the error if it comes from using ET: Legacy's table `et`, or if `source` defines one of
/// ET: Legacy's callbacks.
void explain_legacy_failure(Diagnostic& failure, std::string_view source = {});

}  // namespace gentity::lua
