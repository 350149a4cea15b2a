#include "tools/load/headless_client.hpp"

namespace gentity::load {

HeadlessClient::HeadlessClient(std::uint16_t qport, const std::vector<KeyValue>& user_info,
                               std::shared_ptr<ClientFiles> files)
    : ClientConnection({.format = &oa::format,
                        .challenge_request = fmt::format("getchallenge {} {}", qport, oa::game_name),
                        .default_info = {{"name", "Player"},
                                         {"model", "sarge"},
                                         {"headmodel", "sarge"},
                                         {"rate", "25000"},
                                         {"snaps", "20"},
                                         {"handicap", "100"},
                                         {"color1", "4"},
                                         {"color2", "5"},
                                         {"cg_predictItems", "1"}}},
                       qport, user_info, std::move(files)) {}

HeadlessClient::Decoded HeadlessClient::decode(q3::BitReader& in, std::uint32_t sequence) {
  oa::ServerMessage message = reader_.read(in, sequence);
  const q3::GamestateMessage* arrived = message.has_gamestate ? &reader_.gamestate() : nullptr;
  const oa::WireSnapshot* latest = message.snapshot;
  if (arrived != nullptr || (latest != nullptr && phase() >= Phase::loaded)) snapshot_ = latest;
  return {std::move(message), arrived, latest};
}

void HeadlessClient::on_load() {
  if (info(q3::configstring::system_info, "sv_pure") == "1") send_checksums(GameKind::arena);
}

}  // namespace gentity::load
