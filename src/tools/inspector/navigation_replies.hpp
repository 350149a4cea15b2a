// Where a team can go, and the route between two points. The level's thread only notes how the gates stand; the search
// runs on the thread of the request.
#pragma once

#include "tools/inspector/routes.hpp"

namespace gentity::inspector {

/// `known` is the `version` of an earlier reply. If it still holds, the nodes are not sent again.
HttpResponse ground_reply(RouteContext& context, Team team, std::string_view known);

HttpResponse route_reply(RouteContext& context, Team team, Vec3 from, Vec3 to);

}  // namespace gentity::inspector
