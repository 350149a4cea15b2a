#include "tools/load/strict/strict_client.hpp"

#include "engine/core/text.hpp"
#include "engine/level/map_data.hpp"
#include "games/et/configstrings.hpp"
#include "net/q3/text.hpp"
#include "tools/load/strict/check_configstrings.hpp"
#include "tools/load/strict/check_paks.hpp"

namespace gentity::load {
namespace {

constexpr std::string_view engine_name = "ET Legacy";
constexpr std::string_view usual_preferences = "15 0 125";  // `cg_uinfo`
constexpr int intermission_move_type = static_cast<int>(MoveType::intermission);
constexpr int map_voting_game_type = 6;

}  // namespace

StrictClient::StrictClient(std::uint16_t qport, const std::vector<KeyValue>& user_info,
                           std::shared_ptr<ClientFiles> files, bool predicts)
    : ClientConnection({.format = &net::et::format,
                        .challenge_request = "getchallenge",
                        .is_strict = true,
                        .default_info = {{"name", "Player"},
                                         {"rate", "25000"},
                                         {"snaps", "20"},
                                         {"cl_guid", fmt::format("{:032X}", qport)},
                                         {"etVersion", fmt::format("{} v2.85.0 gentity-load", engine_name)},
                                         {"cl_wwwDownload", "0"}}},
                       qport, user_info, std::move(files)),
      predicts_(predicts) {}

void StrictClient::choose(const LimboChoice& choice) {
  const char team = choice.team == Team::red ? 'r' : choice.team == Team::blue ? 'b' : 's';
  send_command("obj -1");
  send_command(fmt::format("setspawnpt {}", choice.spawn_area));
  send_command(fmt::format("team {} {} {} {}", team, choice.player_class, choice.main_weapon, choice.side_arm));
}

StrictClient::Decoded StrictClient::decode(q3::BitReader& in, std::uint32_t sequence) {
  net::et::ServerMessage message = reader_.read(in, sequence);
  const q3::GamestateMessage* arrived = message.has_gamestate ? &reader_.gamestate() : nullptr;
  const net::et::WireSnapshot* latest = message.snapshot;
  if (arrived != nullptr || (latest != nullptr && phase() >= Phase::loaded)) snapshot_ = latest;
  return {std::move(message), arrived, latest};
}

bool StrictClient::on_info(std::span<const KeyValue> pairs) {
  const std::string_view protocol = q3::info_value(pairs, "protocol");
  const std::string_view game = q3::info_value(pairs, "gamename");
  require(leading_int(protocol) == net::et::protocol && game == net::et::game_name, Check::protocol_and_game,
          "the server has protocol {} and gamename {}", in_quotes(protocol), in_quotes(game));
  return q3::info_value(pairs, "version").starts_with(engine_name);
}

void StrictClient::on_message(const Decoded& message, std::size_t spare_bytes) {
  require(spare_bytes == 0 || phase() >= Phase::loaded, Check::padding,
          "a message has {} bytes too many, and no map is loaded", spare_bytes);
  std::int64_t last = header().command_ack;
  for (const q3::NumberedCommand& command : message.contents.commands) {
    if (command.number <= last) continue;
    require(command.number == last + 1, Check::reliable_commands, "command {} follows command {}", command.number,
            last);
    last = command.number;
    require(++commands_not_run_ <= net::et::commands_kept, Check::reliable_commands,
            "more than {} commands came with no snapshot", net::et::commands_kept);
  }
  require(!message.contents.lacks_base && message.contents.entities_since_base <= net::et::entities_kept,
          Check::client_capacity, "a snapshot's base is one that the client no longer has");

  if (message.gamestate != nullptr) last_time_.reset();
  if (message.snapshot == nullptr || phase() < Phase::loaded) return;
  const std::int32_t time = message.snapshot->time;
  require(time >= last_time_.value_or(time), Check::snapshot_time, "a snapshot of time {} follows one of {}", time,
          last_time_.value_or(time));
  last_time_ = time;
}

void StrictClient::on_gamestate() {
  require(is_up_to(gamestate().client, max_clients - 1), Check::player_numbers, "the gamestate is for client {}",
          gamestate().client);
  check_configstring_total(gamestate().configstrings);
  check_system_info(configstring(q3::configstring::system_info), files());
  command_checker_ = {};
  snapshot_checker_ = {};
  debriefing_.reset();
  prediction_.reset();
}

void StrictClient::on_load() {
  for (int index = 0; index < q3::configstring::count; ++index) {
    check_configstring(index, configstring(index), files());
    snapshot_checker_.note_configstring(index, configstring(index));
  }
  load_map();
  send_checksums(GameKind::et);

  // The mod adds its keys once it has loaded.
  std::vector<KeyValue> pairs = user_info();
  if (q3::info_value(pairs, "cg_uinfo").empty()) pairs.push_back({"cg_uinfo", std::string(usual_preferences)});
  pairs.push_back({"cg_etVersion", std::string(q3::info_value(pairs, "etVersion"))});
  send_command(fmt::format("userinfo \"{}\"", q3::write_info(pairs)));
}

void StrictClient::load_map() {
  const std::string name = info(q3::configstring::server_info, "mapname");
  const std::string_view system_info = configstring(q3::configstring::system_info);
  check_map_is_allowed(system_info, name, files());
  if (files() == nullptr) return;
  const Map* map = nullptr;
  try {
    map = &files()->map(name, listed_paks(system_info, PakList::pure));
  } catch (const InputError& error) {
    throw ClientFault(Check::map_and_version, fmt::format("the client cannot load the map: {}", error.what()));
  }
  snapshot_checker_.inline_models = static_cast<int>(map->data().content().geometry.models.size());
  command_checker_.has_layers = leading_int(value_of(map->data().entities().front(), "cclayers")) != 0;
  if (predicts_) prediction_ = std::make_unique<PredictionCheck>(*map);
  configure_prediction();
}

void StrictClient::configure_prediction() {
  if (prediction_ == nullptr) return;
  const std::string_view preferences = q3::info_value(user_info(), "cg_uinfo");
  prediction_->configure({.charge_times = configstring(et::configstring::charge_times),
                          .mod_info = configstring(et::configstring::mod_info),
                          .player = configstring(et::configstring::players[gamestate().client]),
                          .preferences = leading_int(preferences.empty() ? usual_preferences : preferences)});
}

void StrictClient::on_command(std::span<const std::string> words) {
  command_checker_.check(words);
  if (debriefing_) debriefing_->hear(words[0]);
  if (words[0] == "map_restart") debriefing_.reset();
}

void StrictClient::on_configstring(int index) {
  check_configstring_total(gamestate().configstrings);
  check_configstring(index, configstring(index), files());
  snapshot_checker_.note_configstring(index, configstring(index));
  configure_prediction();
}

void StrictClient::on_snapshot(Time now) {
  commands_not_run_ = 0;
  snapshot_checker_.check(*snapshot_);
  if (prediction_ != nullptr) {
    if (const std::optional<bool> missed = prediction_->take(*snapshot_, gamestate().client)) count_prediction(*missed);
  }
  if (snapshot_->player.get(net::et::PlayerField::move_type) != intermission_move_type) {
    debriefing_.reset();
  } else if (!debriefing_) {
    const int game_type = leading_int(info(q3::configstring::server_info, "g_gametype"));
    debriefing_.emplace(gamestate().client, game_type == map_voting_game_type, now);
    send_command("weaponstats");
    send_command("scores");
  }
}

void StrictClient::on_move(q3::MoveFields& fields) {
  if (snapshot_ == nullptr) return;
  // The real client repeats the weapon in hand until its player picks another.
  net::et::WireMove move = net::et::move_from(fields);
  if (move.weapon == 0) move.weapon = static_cast<std::uint8_t>(snapshot_->player.get(net::et::PlayerField::weapon));
  fields = net::et::fields_of(move);
  if (prediction_ != nullptr) prediction_->add_move(move);
}

void StrictClient::on_transmit(Time now) {
  if (!debriefing_) return;
  if (const std::string request = debriefing_->next(now); !request.empty()) send_command(request);
}

}  // namespace gentity::load
