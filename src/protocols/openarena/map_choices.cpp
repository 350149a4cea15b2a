#include "protocols/openarena/map_choices.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "games/arena/votes/votes.hpp"
#include "protocols/openarena/next_map.hpp"
#include "server/console.hpp"

namespace gentity::server::openarena {
namespace {

// Of the client's menu.
constexpr std::size_t maps_on_page = 10;
constexpr std::size_t longest_map_on_page = 31;
constexpr std::size_t custom_votes_in_menu = 12;

/// Enough for a player who clicks through the pages.
constexpr RateLimit map_page_rate{10, 200ms};

}  // namespace

MapChoices::MapChoices(const ServerParts& parts) : context_(parts.context), console_(parts.console) {
  for (const char* name : {"g_votemapsfile", "g_votecustomfile"}) {
    Cvar& file = *context_.cvars.find(name);
    file.file_endings = {".cfg", ".txt"};
    file.is_operators = true;
  }
  context_.cvars.find("g_mappools")->is_operators = true;
  console_.add({arena::custom_vote_command, "NAME", "Runs a custom vote's command, as if it had passed.",
                [this](Words words) { run_custom_vote(words[0]); }});
}

void MapChoices::begin_level() {
  installed_.forget();
  maps_file_.reset();
  votes_file_.reset();
}

bool MapChoices::is_stale(std::optional<std::string>& read_as, const std::string& setting) const {
  const std::string& name = context_.cvars.text(setting);
  return std::exchange(read_as, name) != name;
}

const std::vector<std::string>& MapChoices::votable_maps() const {
  if (!is_stale(maps_file_, "g_votemapsfile")) return votable_maps_;
  votable_maps_.clear();
  try {
    const std::optional<GameFile> file = installed_.read(*maps_file_);
    votable_maps_ = file ? installed_.listed_in(*file) : installed_.all();
  } catch (const InputError& error) {
    installed_.warn_once(fmt::format("no map can be voted for: {}", error.what()));
  }
  return votable_maps_;
}

const std::vector<CustomVote>& MapChoices::custom_votes() const {
  if (!is_stale(votes_file_, "g_votecustomfile")) return custom_votes_;
  custom_votes_.clear();
  try {
    std::vector<Diagnostic> warnings;
    if (const std::optional<GameFile> file = installed_.read(*votes_file_)) {
      custom_votes_ = read_custom_votes(*file, warnings);
    }
    for (const Diagnostic& each : warnings) {
      installed_.warn_once(fmt::format("{}:{}: {}", each.file, each.line, each.message));
    }
  } catch (const InputError& error) {
    installed_.warn_once(fmt::format("there are no custom votes: {}", error.what()));
  }
  return custom_votes_;
}

void MapChoices::run_custom_vote(const std::string& name) const {
  for (const CustomVote& vote : custom_votes()) {
    if (equal_ignoring_case(vote.name, name)) return console_.run_operators_text(vote.command);
  }
  throw InputError(fmt::format("there is no custom vote {}", in_quotes(name)));
}

/// Most servers allow none, and so need not open their archives to look for the file.
void MapChoices::greet(ClientSlot& slot) const {
  if (!arena::allows_vote(context_.cvars.text("g_votenames"), "custom") || custom_votes().empty()) return;
  std::string command = "customvotes";
  for (const CustomVote& vote : std::span(custom_votes()).first(std::min(custom_votes().size(), custom_votes_in_menu)))
    command += ' ' + vote.name;
  Clients::send(slot, command);
}

void MapChoices::send_map_page(ClientSlot& slot, Words words) {
  if (!page_requests_.at(slot.number).take(map_page_rate, context_.now)) return;
  std::vector<std::string_view> maps(votable_maps().begin(), votable_maps().end());
  std::erase_if(maps, [](std::string_view name) { return name.size() > longest_map_on_page; });
  if (maps.empty()) return Clients::send(slot, "mappage -1");
  auto page = static_cast<std::size_t>(words.size() > 1 ? std::max(leading_int(words[1]), 0) : 0);
  if (page > (maps.size() - 1) / maps_on_page) page = 0;
  const std::span rest = std::span(maps).subspan(page * maps_on_page);
  Clients::send(slot, fmt::format("mappage {} {}", page, joined(rest.first(std::min(rest.size(), maps_on_page)))));
}

void MapChoices::add_server_info(std::vector<KeyValue>& info) const {
  info.insert(info.begin(), number_pair("voteflags", arena::vote_flags(context_.cvars.text("g_votenames"))));
}

std::vector<Statement> MapChoices::next_steps() const { return steps_to_next_map(context_, installed_); }

std::vector<std::string> MapChoices::maps() const {
  std::vector<std::string> sorted = votable_maps();
  std::ranges::sort(sorted);
  return sorted;
}

std::vector<std::string> MapChoices::list(std::string_view name) const {
  std::vector<std::string> values;
  if (name == arena::custom_votes_list) {
    for (const CustomVote& vote : custom_votes()) values.insert(values.end(), {vote.name, vote.question});
  } else if (name == arena::has_next_map_list) {
    if (context_.cvars.number("g_autonextmap") != 0 || !context_.cvars.server().next_map.empty()) values = {"1"};
  }
  return values;
}

}  // namespace gentity::server::openarena
