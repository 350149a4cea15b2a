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

std::vector<std::string> listed_ip_patterns(std::string_view list) {
  std::vector<std::string> words;
  for (std::string_view rest = list; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
    if (!word.empty()) words.emplace_back(word);
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
  }
  return words;
}

std::string ip_pattern_list(const std::vector<std::string>& words) { return words.empty() ? "" : joined(words) + ' '; }

/// The saved list gets the one change, and never the setting's text: another server may have added to the file, and a
/// mod may have written the setting.
void change_ip_filter(Console& console, Context& context, const std::string& word, bool adds) {
  const std::optional<IpPattern> pattern = read_ip_pattern(word);
  if (!pattern) throw InputError(fmt::format("{} is not an IPv4 address or a pattern like 192.0.2.*", in_quotes(word)));
  std::vector<std::string> words = listed_ip_patterns(context.cvars.server().banned_ips);
  std::vector<std::string> saved = listed_ip_patterns(saved_setting(context, ip_filter_setting));
  const auto is_same = [&](const std::string& each) { return read_ip_pattern(each) == pattern; };
  const std::size_t removed = std::erase_if(words, is_same) + std::erase_if(saved, is_same);
  if (!adds && removed == 0) throw InputError(fmt::format("{} is not in {}", word, ip_filter_setting));
  if (adds) {
    words.push_back(word);
    saved.push_back(word);
  }
  console.force(ip_filter_setting, ip_pattern_list(words));
  console.print(fmt::format("{} {}", adds ? "Added" : "Removed", word));
  console.warn_if_unsaved(save_setting(context, ip_filter_setting, ip_pattern_list(saved)));
}

}  // namespace

/// An empty list refuses nobody, whatever `g_filterBan` says: configs set that to 0 to mean "off".
bool ip_filter_refuses(const ServerSettings& settings, const net::q3::Address& address) {
  const std::vector<std::string> words = listed_ip_patterns(settings.banned_ips);
  const std::span bytes = std::span(address.host).last<4>();
  const bool is_listed = address.is_v4() && std::ranges::any_of(words, [&](const std::string& word) {
                           const std::optional<IpPattern> pattern = read_ip_pattern(word);
                           return pattern && std::ranges::equal(*pattern, bytes, [](std::optional<int> part, int byte) {
                                    return part.value_or(byte) == byte;
                                  });
                         });
  return !words.empty() && is_listed == settings.filter_bans;
}

void restore_saved_ip_patterns(Console& console, const Context& context) {
  std::vector<std::string> words = listed_ip_patterns(context.cvars.server().banned_ips);
  const std::size_t given = words.size();
  for (std::string& word : listed_ip_patterns(saved_setting(context, ip_filter_setting))) {
    if (std::ranges::count(words, word) == 0) words.push_back(std::move(word));
  }
  if (words.size() != given) console.force(ip_filter_setting, ip_pattern_list(words));
}

void warn_of_ip_filter(const Context& context) {
  for (const std::string& word : listed_ip_patterns(context.cvars.server().banned_ips)) {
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
                               for (const std::string& word : listed_ip_patterns(context.cvars.server().banned_ips)) {
                                 console.print(word);
                               }
                             }});
}

}  // namespace gentity::server
