#include "protocols/legacy/campaign_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/content/lexer.hpp"
#include "engine/content/map_finder.hpp"
#include "engine/core/text.hpp"

namespace gentity::server::legacy {
namespace {

bool is_plain_name(const std::string& name) {
  constexpr std::size_t longest_name = 63;
  const auto fits = [](unsigned char c) {
    return c > ' ' && c < 127 && std::string_view("/\\:;\"%").find(static_cast<char>(c)) == std::string_view::npos;
  };
  return !name.empty() && name.size() <= longest_name && name.front() != '.' && std::ranges::all_of(name, fits) &&
         !map_name_of_file(name) && !is_pack_name(name);
}

std::vector<std::string> split_maps(std::string_view list) {
  std::vector<std::string> maps;
  while (!list.empty()) {
    std::string map = lowercase(list.substr(0, list.find(';')));
    list.remove_prefix(std::min(map.size() + 1, list.size()));
    std::erase_if(map, [](unsigned char c) { return c <= ' '; });
    if (!map.empty()) maps.push_back(std::move(map));
  }
  return maps;
}

std::string why_unplayable(const Campaign& campaign) {
  if (!is_plain_name(campaign.name)) return "it needs a shortname of one plain word";
  if (campaign.maps.empty()) return "it has no maps";
  if (campaign.maps.size() > Campaign::most_maps) return fmt::format("it has more than {} maps", Campaign::most_maps);
  const auto odd = std::ranges::find_if_not(campaign.maps, is_plain_name);
  return odd != campaign.maps.end() ? in_quotes(*odd) + " is not a map's name" : "";
}

}  // namespace

std::vector<Campaign> read_campaigns(const GameFile& file, std::vector<Diagnostic>& warnings) {
  const auto warn = [&](int line, std::string message) {
    warnings.push_back({.rule = "bad-campaign", .message = std::move(message), .file = file.name, .line = line});
  };
  std::vector<Campaign> campaigns;
  if (is_wide_text(file.bytes)) {
    warn(0, "the file " + std::string(wide_text_fault));
    return campaigns;
  }

  Lexer lexer(file.bytes, LexerDialect::game);
  Campaign campaign;
  int opened_at = 0;
  while (const std::optional<LexerToken> token = lexer.next()) {
    const std::string key = token->quoted ? "" : lowercase(token->text);
    if (key == "{") {
      campaign = {};
      opened_at = token->line;
    } else if (key == "shortname") {
      campaign.name = lowercase(lexer.next().value_or(LexerToken()).text);
    } else if (key == "maps") {
      campaign.maps = split_maps(lexer.next().value_or(LexerToken()).text);
    } else if (key == "}" && opened_at != 0) {
      const std::string fault = why_unplayable(campaign);
      fault.empty() ? campaigns.push_back(campaign) : warn(opened_at, "the campaign is left out: " + fault);
      opened_at = 0;
    }
  }
  if (opened_at != 0) warn(opened_at, "the campaign is left out: it lacks its closing brace");
  return campaigns;
}

}  // namespace gentity::server::legacy
