#include "support/recording.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <map>
#include <optional>

namespace gentity::test {
namespace {

using Json = nlohmann::json;

constexpr double tolerance = 0.1;

/// Reads a recording frame by frame, and keeps each entity's latest record.
class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) { take_line(); }

  /// With `players_only`, the entities are not parsed.
  bool next(bool players_only = false) {
    std::string line(take_line());
    if (line.empty()) return false;
    if (const auto entities_at = line.find(R"(,"entities":)"); players_only && entities_at != std::string::npos) {
      frame = Json::parse(line.substr(0, entities_at) + '}');
      return true;
    }
    frame = Json::parse(line);
    if (frame.contains("error")) throw std::runtime_error("the game stopped: " + line);
    for (const Json& number : frame["freed"]) entities.erase(number.get<int>());
    for (const Json& entity : frame["entities"]) entities[entity["number"].get<int>()] = entity;
    return true;
  }

  Json frame;
  std::map<int, Json> entities;

 private:
  std::string_view take_line() {
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
    return line;
  }

  std::string_view rest_;
};

/// The path to the first value that differs, and both values.
std::optional<std::string> difference(const Json& stock, const Json& ours) {
  if (stock.is_number() && ours.is_number()) {
    if (std::fabs(stock.get<double>() - ours.get<double>()) <= tolerance) return std::nullopt;
  } else if (stock.is_object() && ours.is_object()) {
    for (const auto& [key, value] : stock.items()) {
      if (const auto inner = difference(value, ours.value(key, Json()))) return '.' + key + *inner;
    }
    return std::nullopt;
  } else if (stock.is_array() && ours.is_array() && stock.size() == ours.size()) {
    const auto same = [](const Json& a, const Json& b) { return !difference(a, b); };
    if (std::equal(stock.begin(), stock.end(), ours.begin(), same)) return std::nullopt;
  } else if (stock == ours) {
    return std::nullopt;
  }
  return fmt::format(": stock {}, ours {}", stock.dump(), ours.dump());
}

std::optional<std::string> frame_difference(const Reader& stock, const Reader& ours) {
  const Json& players = stock.frame["players"];
  if (stock.frame["t"] != ours.frame["t"]) return "ours is at " + ours.frame["t"].dump();
  if (players.size() != ours.frame["players"].size()) return "another number of players";
  for (std::size_t i = 0; i < players.size(); ++i) {
    if (const auto field = difference(players[i], ours.frame["players"][i])) {
      return fmt::format("player {}{}", players[i]["client"].dump(), *field);
    }
  }
  // Only a record that changed on one side can have come to differ.
  for (const Json* frame : {&stock.frame, &ours.frame}) {
    std::vector<int> changed = (*frame)["freed"].get<std::vector<int>>();
    for (const Json& entity : (*frame)["entities"]) changed.push_back(entity["number"].get<int>());
    for (const int number : changed) {
      const auto record = [&](const Reader& side) {
        return side.entities.contains(number) ? side.entities.at(number) : Json();
      };
      const Json expected = record(stock);
      if (const auto field = difference(expected, record(ours))) {
        return fmt::format("entity {} ({}){}", number,
                           expected.is_null() ? "free" : expected["classname"].get<std::string>(), *field);
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::string first_difference(std::string_view stock, std::string_view ours) {
  Reader expected(stock);
  Reader found(ours);
  if (!expected.next()) return "the stock recording has no frames";
  do {
    const std::string frame = "frame " + expected.frame["t"].dump();
    if (!found.next()) return frame + " is missing";
    if (const auto field = frame_difference(expected, found)) return frame + ", " + *field;
  } while (expected.next());
  return found.next() ? "ours has more frames" : "";
}

WalkAgreement walk_agreement(std::string_view stock, std::string_view ours) {
  WalkAgreement agreement;
  Reader expected(stock);
  Reader found(ours);
  while (expected.next(true)) {
    const bool present = found.next(true) && !found.frame["players"].empty();
    if (expected.frame["players"].empty()) continue;
    ++agreement.frames;
    if (!present) continue;
    const auto a = expected.frame["players"][0]["origin"].get<std::array<double, 3>>();
    const auto b = found.frame["players"][0]["origin"].get<std::array<double, 3>>();
    if (std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) <= tolerance) ++agreement.close;
  }
  return agreement;
}

}  // namespace gentity::test
