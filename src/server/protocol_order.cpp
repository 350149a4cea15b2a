#include "server/protocol_order.hpp"

#include "engine/core/text.hpp"
#include "server/game_files.hpp"

namespace gentity::server {
namespace {

bool is_hinted_at(const ServerOptions& options, const ProtocolFacts& facts) {
  std::vector<KeyValue> settings = options.settings;
  for (const Statement& statement : options.commands) {
    const Words words = statement.words;
    if (words.size() == 3 && equal_ignoring_case(words[0], "set")) settings.push_back({words[1], words[2]});
  }
  const auto has_folders = [&](const std::filesystem::path& path) {
    return !child_folder(path, facts.base_folder).empty() || !child_folder(path, facts.mod_folder).empty();
  };
  return has_folders(options.home) || std::ranges::any_of(settings, [&](const KeyValue& setting) {
           const std::string key = lowercase(setting.key);
           if (key == "fs_game") return equal_ignoring_case(setting.value, facts.game_folder());
           return (key == "fs_homepath" || key == "fs_basepath") && has_folders(setting.value);
         });
}

}  // namespace

std::vector<const Protocol*> protocols_to_try(const ServerOptions& options) {
  std::vector<const Protocol*> protocols;
  std::ptrdiff_t hinted = 0;
  for (const std::shared_ptr<const Protocol>& protocol : options.protocols) {
    if (options.game && options.game != protocol->facts.game) continue;
    protocols.insert(is_hinted_at(options, protocol->facts) ? protocols.begin() + hinted++ : protocols.end(),
                     protocol.get());
  }
  return protocols;
}

}  // namespace gentity::server
