#include "server/bans/ip_filter.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "server/client_names.hpp"
#include "server/saved_settings.hpp"

namespace gentity::server {
namespace {

constexpr const char* ip_filter_setting = "g_banIPs";

/// The bytes of an IPv4 address. Nothing matches any.
using IpPattern = std::array<std::optional<int>, 4>;

std::optional<IpPattern> read_ip_pattern(std::string_view text) {
  IpPattern pattern;
  if (text.empty()) return std::nullopt;
  for (std::size_t i = 0; i < pattern.size() && !text.empty(); ++i) {
    const std::string_view part = text.substr(0, text.find('.'));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    if (part == "*") continue;
    if (!is_whole_number(part) || part.size() > 3 || leading_int(part) > UINT8_MAX) return std::nullopt;
    pattern.at(i) = leading_int(part);
  }
  return text.empty() ? std::optional(pattern) : std::nullopt;
}

std::vector<std::string> listed_ip_patterns(const ServerSettings& settings) {
  std::vector<std::string> words;
  for (std::string_view rest = settings.banned_ips; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
    if (!word.empty()) words.emplace_back(word);
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
  }
  return words;
}

void change_ip_filter(Console& console, Context& context, const std::string& word, bool adds) {
  const std::optional<IpPattern> pattern = read_ip_pattern(word);
  if (!pattern) throw InputError(fmt::format("{} is not an IPv4 address or a pattern like 192.0.2.*", in_quotes(word)));
  std::vector<std::string> words = listed_ip_patterns(context.cvars.server());
  const auto removed = std::erase_if(words, [&](const std::string& each) { return read_ip_pattern(each) == pattern; });
  if (!adds && removed == 0) throw InputError(fmt::format("{} is not in {}", word, ip_filter_setting));
  if (adds) words.push_back(word);
  const std::string list = words.empty() ? "" : joined(words) + ' ';
  console.force(ip_filter_setting, list);
  console.print(fmt::format("{} {}", adds ? "Added" : "Removed", word));
  console.warn_if_unsaved(save_setting(context, ip_filter_setting, list));
}

}  // namespace

/// An empty list refuses nobody, whatever `g_filterBan` says: configs set that to 0 to mean "off".
bool ip_filter_refuses(const ServerSettings& settings, const net::q3::Address& address) {
  const std::vector<std::string> words = listed_ip_patterns(settings);
  const std::span bytes = std::span(address.host).last<4>();
  const bool is_listed = address.is_v4() && std::ranges::any_of(words, [&](const std::string& word) {
                           const std::optional<IpPattern> pattern = read_ip_pattern(word);
                           return pattern && std::ranges::equal(*pattern, bytes, [](std::optional<int> part, int byte) {
                                    return part.value_or(byte) == byte;
                                  });
                         });
  return !words.empty() && is_listed == settings.filter_bans;
}

void warn_of_ip_filter(const Context& context) {
  for (const std::string& word : listed_ip_patterns(context.cvars.server())) {
    if (read_ip_pattern(word)) continue;
    context.warn(
        fmt::format("{} in {} matches nobody, since it is no IPv4 pattern", in_quotes(word), ip_filter_setting));
  }
}

void add_ip_filter_commands(Console& console, Context& context) {
  console.add_unless_modded({"addip", "PATTERN", "Adds a pattern such as 192.0.2.* to g_banIPs.",
                             [&](Words words) { change_ip_filter(console, context, words[0], true); }});
  console.add_unless_modded({"removeip", "PATTERN", "Takes a pattern out of g_banIPs.",
                             [&](Words words) { change_ip_filter(console, context, words[0], false); }});
  console.add_unless_modded({"listip", "", "Lists the patterns of g_banIPs.", [&](Words /*words*/) {
                               for (const std::string& word : listed_ip_patterns(context.cvars.server())) {
                                 console.print(word);
                               }
                             }});
}

}  // namespace gentity::server
