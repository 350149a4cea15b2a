// The air strike, which a smoke canister marks.
#pragma once

#include "gentity/et/firing.hpp"

namespace gentity::et {

void declare_air_strikes(Registry& registry, Edition edition);

/// The canister asks for its strike after `delay`, or the usual time, whether or not it has landed by then. Returns
/// null at the entity cap.
Entity throw_smoke_canister(Level& level, Entity thrower, const ThrowStart& start, std::optional<Time> delay);

}  // namespace gentity::et
