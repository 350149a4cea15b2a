#include "server/map_paks.hpp"

#include "engine/content/map_finder.hpp"
#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "net/q3/text.hpp"
#include "server/game_files.hpp"

namespace gentity::server {
namespace {

namespace fs = std::filesystem;

PakQuery query_for(const Context& context, const replay::MapOrigin& origin, const Level& level) {
  const ProtocolFacts& facts = context.protocol.facts;
  const fs::path argument = origin.argument.value_or("");
  const std::string entity_file = lowercase(level.map().data().content().entity_file);
  std::error_code error;
  PakQuery query{.game = facts.game,
                 .base_folder = facts.base_folder,
                 .mod_folder = facts.mod_folder,
                 .map_name = level.map().name(),
                 .is_compiled = origin.argument && !entity_file.ends_with(".map") && !entity_file.ends_with(".map.gz"),
                 .is_searched = !map_name_of_file(argument.filename().string()) || !fs::exists(argument, error),
                 .files = context.match->files_in_use(),
                 .extra = net::q3::split_command(context.cvars.server().extra_paks)};
  std::ranges::copy(outbox_of(level).models.paths(), std::back_inserter(query.files));
  std::ranges::copy(outbox_of(level).sounds.paths(), std::back_inserter(query.files));
  return query;
}

}  // namespace

PakOffer offer_paks_for(const Context& context, const replay::MapOrigin& origin, const Level& level) {
  if (!context.protocol.lists_paks(context.cvars)) return {};
  SearchPath search_path;
  std::vector<std::string> faults;
  try {
    if (const auto pack = pack_of(origin.argument.value_or(""))) search_path.add(open_pack(*pack));
    add_game_files(context, search_path);
  } catch (const InputError& error) {
    // The level is open already, so a folder that has gone meanwhile must not end it.
    faults.emplace_back(error.what());
  }
  const PakQuery query = query_for(context, origin, level);
  const LevelPaks paks = find_level_paks(search_path, query);
  PakOffer offer = context.protocol.offer_paks(context.cvars, paks);
  for (const std::string& name : query.extra) {
    if (std::ranges::none_of(paks.all, [&](const FoundPak& pak) { return pak.is_called(name); })) {
      faults.push_back("sv_extraPaks names " + in_quotes(name) + ", but the server has no such archive");
    }
  }
  std::ranges::move(faults, std::back_inserter(offer.warnings));
  return offer;
}

}  // namespace gentity::server
