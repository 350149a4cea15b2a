#include "protocols/protocols.hpp"

#include "protocols/legacy/protocol.hpp"
#include "protocols/openarena/protocol.hpp"

namespace gentity::server {

std::vector<std::shared_ptr<const Protocol>> all_protocols() {
  return {openarena::make_protocol(), legacy::make_protocol()};
}

std::shared_ptr<const Protocol> protocol_for(GameKind game) {
  const std::vector<std::shared_ptr<const Protocol>> protocols = all_protocols();
  return *std::ranges::find(protocols, game, [](const auto& protocol) { return protocol->facts.game; });
}

}  // namespace gentity::server
