#include "server/bans/sanctions.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <ctime>

#include "engine/core/text.hpp"
#include "server/client_names.hpp"

namespace gentity::server {
namespace {

struct TermUnit {
  char letter;
  std::int64_t seconds;
};
constexpr auto term_units = std::to_array<TermUnit>({{'w', 604'800}, {'d', 86'400}, {'h', 3600}, {'m', 60}, {'s', 1}});

/// The seconds in a word such as "1w2d" or "90". Nothing for a word that does not begin with a digit.
std::optional<std::int64_t> read_term(const std::string& word) {
  constexpr std::size_t most_digits = 9;
  constexpr std::size_t longest = 40;
  if (!is_whole_number(word.substr(0, 1))) return std::nullopt;
  const std::string text = lowercase(is_whole_number(word) ? word + 's' : word);
  std::int64_t seconds = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
    const auto* unit = std::ranges::find(term_units, digits < rest.size() ? rest[digits] : '\0', &TermUnit::letter);
    if (digits == 0 || digits > most_digits || unit == term_units.end() || text.size() > longest) {
      throw InputError(fmt::format("{} is not a time such as 30m, 12h or 1w2d", in_quotes(word)));
    }
    seconds += leading_int(rest.substr(0, digits)) * unit->seconds;
    rest.remove_prefix(digits + 1);
  }
  return seconds;
}

/// The two largest units, as in "1w 2d".
std::string term_text(std::int64_t seconds) {
  std::vector<std::string> parts;
  for (const TermUnit& unit : term_units) {
    if (seconds >= unit.seconds && parts.size() < 2) {
      parts.push_back(fmt::format("{}{}", seconds / unit.seconds, unit.letter));
    }
    seconds %= unit.seconds;
  }
  return joined(parts);
}

bool has_guid_of(const Sanction& sanction, std::string_view guid) {
  return !guid.empty() && equal_ignoring_case(sanction.guid, guid);
}

bool has_address_of(const Sanction& sanction, const net::q3::Address& address) {
  return sanction.addresses && sanction.addresses->contains(address);
}

/// The address counts only for a mute without a guid, so that others behind the same router can still talk.
bool mutes_client(const Sanction& mute, const ClientSlot& slot) {
  return mute.guid.empty() ? has_address_of(mute, slot.address) : has_guid_of(mute, slot.guid);
}

Sanction aimed_at(Sanction sanction, const ClientSlot& slot) {
  sanction.name = slot.name;
  sanction.guid = slot.guid;
  sanction.addresses = AddressRange(remote_address(slot));
  return sanction;
}

/// Entries are shown with numbers from 1.
std::size_t sanction_numbered(const SanctionFile& file, std::string_view word) {
  const int number = is_whole_number(word) ? leading_int(word) : 0;
  if (number < 1 || number > std::ssize(file.entries())) {
    throw InputError(fmt::format("no {0} has the number {1}; see show{0}s", file.section(), in_quotes(word)));
  }
  return number - 1;
}

}  // namespace

Sanctions::Sanctions(Context& context, Console& console, Clients& clients)
    : context_(context), console_(console), clients_(clients) {
  // The stock server's console has them with `!`.
  const auto command = [&](std::string_view name, std::string_view arguments, std::string_view help,
                           void (Sanctions::*refresh)(), const std::function<void(Words)>& run) {
    const auto step = [this, refresh, run](Words words) {
      (this->*refresh)();
      run(words);
    };
    console.add_unless_modded({name.substr(1), arguments, help, step});
    console.add_unless_modded({name, arguments, "", step});
  };
  constexpr auto bans = &Sanctions::refresh_bans;
  constexpr auto mutes = &Sanctions::refresh_mutes;
  command("!ban", "PLAYER|ADDRESS [TIME] [REASON]", "Drops and bans a player, for ever or for a time such as 2h.", bans,
          [this](Words words) { ban(words); });
  command("!showbans", "", "Lists the bans of players.", bans, [this](Words /*words*/) { show(bans_); });
  command("!unban", "NUMBER", "Lifts a ban that showbans lists.", bans, [this](Words words) { unban(words); });
  command("!adjustban", "NUMBER TIME", "Lets a ban last this long from now; 0 for ever.", bans,
          [this](Words words) { adjust_ban(words); });
  command("!mute", "PLAYER [TIME] [REASON]", "Keeps a player from chatting, renaming and calling votes.", mutes,
          [this](Words words) { mute(words); });
  command("!showmutes", "", "Lists the mutes.", mutes, [this](Words /*words*/) { show(mutes_); });
  command("!unmute", "PLAYER|#NUMBER", "Lifts a player's mute, or one that showmutes lists.", mutes,
          [this](Words words) { unmute(words); });
  command("!readconfig", "", "Reads the players' bans and mutes from their files again.", bans,
          [this](Words /*words*/) {
            refresh_mutes();
            console_.print(fmt::format("Bans: {}, mutes: {}", bans_.entries().size(), mutes_.entries().size()));
          });
}

std::string Sanctions::ban_notice(const net::q3::Address& address, std::string_view guid) const {
  const std::int64_t now = context_.options.unix_time();
  for (const Sanction& each : bans_.entries()) {
    if (!each.holds_at(now) || (!has_guid_of(each, guid) && !has_address_of(each, address))) continue;
    return printable(fmt::format("You are banned {}, by {:.40}^7{}{:.200}", term_of(each),
                                 each.author.empty() ? "the operator" : as_utf8(each.author),
                                 each.reason.empty() ? "" : ": ", as_utf8(each.reason)));
  }
  return "";
}

bool Sanctions::is_muted(const ClientSlot& slot) const {
  const std::int64_t now = context_.options.unix_time();
  return std::ranges::any_of(mutes_.entries(),
                             [&](const Sanction& each) { return each.holds_at(now) && mutes_client(each, slot); });
}

std::string Sanctions::term_of(const Sanction& sanction) const {
  if (sanction.expires == 0) return "for ever";
  return "for " + term_text(std::max<std::int64_t>(sanction.expires - context_.options.unix_time(), 1));
}

Sanction Sanctions::sanction_from(Words words) const {
  const std::int64_t now = context_.options.unix_time();
  const std::optional<std::int64_t> term = read_term(words.empty() ? "" : words[0]);
  const std::int64_t seconds = term.value_or(0);
  return {.reason = joined(words.subspan(term ? 1 : 0)),
          .made = fmt::format("{:%m/%d/%y %H:%M:%S}", fmt::localtime(static_cast<std::time_t>(now))),
          .expires = seconds > 0 ? now + seconds : 0,
          .author = "console"};
}

/// Those that have expired make room.
std::string Sanctions::add(SanctionFile& file, const Sanction& sanction) const {
  const std::int64_t now = context_.options.unix_time();
  return file.change([&](std::size_t index) { return !file.entries()[index].holds_at(now); }, sanction);
}

void Sanctions::ban(Words words) {
  Sanction sanction = sanction_from(words.subspan(1));
  // An address wins over a name, so that no player can draw the ban of another by renaming.
  sanction.addresses = AddressRange::parse(words[0]);
  ClientSlot* const target = sanction.addresses ? nullptr : &client_meant(context_, clients_, words[0]);
  if (target != nullptr) sanction = aimed_at(sanction, *target);
  console_.warn_if_unsaved(add(bans_, sanction));
  console_.print(fmt::format("{}^7 is banned {}", target != nullptr ? target->name : words[0], term_of(sanction)));
  const std::string reason = printable(fmt::format("was banned {}{}{:.200}", term_of(sanction),
                                                   sanction.reason.empty() ? "" : ": ", as_utf8(sanction.reason)));
  for (ClientSlot* slot : clients_.connected()) {
    if (target != nullptr ? slot == target : has_address_of(sanction, slot->address)) clients_.drop(*slot, reason);
  }
}

void Sanctions::ban_by_vote(const ClientSlot& slot, std::int64_t seconds) {
  if (slot.is_bot) return;
  std::string fault;
  try {
    refresh_bans();
    Sanction sanction = aimed_at(sanction_from(std::array{std::to_string(seconds)}), slot);
    sanction.author = "a vote";
    fault = add(bans_, sanction);
  } catch (const InputError& error) {
    fault = error.what();
  }
  if (!fault.empty()) context_.warn("the vote's ban is not saved: " + fault);
}

void Sanctions::unban(Words words) {
  const std::size_t index = sanction_numbered(bans_, words[0].substr(words[0].starts_with('#') ? 1 : 0));
  console_.warn_if_unsaved(bans_.change([&](std::size_t each) { return each == index; }));
  console_.print(fmt::format("Ban #{} is lifted", index + 1));
}

void Sanctions::adjust_ban(Words words) {
  const std::size_t index = sanction_numbered(bans_, words[0].substr(words[0].starts_with('#') ? 1 : 0));
  if (!read_term(words[1])) throw InputError("usage: adjustban NUMBER TIME");
  const Sanction adjusted = sanction_from(words.subspan(1, 1));
  console_.warn_if_unsaved(bans_.set_expiry(index, adjusted.expires));
  console_.print(fmt::format("Ban #{} now holds {}", index + 1, term_of(adjusted)));
}

void Sanctions::mute(Words words) {
  ClientSlot& slot = client_meant(context_, clients_, words[0]);
  if (is_muted(slot)) throw InputError(slot.name + "^7 is muted already");
  const Sanction sanction = aimed_at(sanction_from(words.subspan(1)), slot);
  console_.warn_if_unsaved(add(mutes_, sanction));
  const std::string news = fmt::format("{}^7 is muted {}", slot.name, term_of(sanction));
  console_.print(news);
  clients_.print_to_all(news);
}

void Sanctions::unmute(Words words) {
  if (words[0].starts_with('#') && is_whole_number(words[0].substr(1))) {
    const std::size_t index = sanction_numbered(mutes_, words[0].substr(1));
    console_.warn_if_unsaved(mutes_.change([&](std::size_t each) { return each == index; }));
    return console_.print(fmt::format("Mute #{} is lifted", index + 1));
  }
  const ClientSlot& slot = client_meant(context_, clients_, words[0]);
  if (!is_muted(slot)) throw InputError(slot.name + "^7 is not muted");
  console_.warn_if_unsaved(mutes_.change([&](std::size_t each) { return mutes_client(mutes_.entries()[each], slot); }));
  console_.print(slot.name + "^7 is no longer muted");
  clients_.print_to_all(slot.name + "^7 is no longer muted");
}

void Sanctions::show(const SanctionFile& file) {
  const std::int64_t now = context_.options.unix_time();
  int number = 0;
  int shown = 0;
  for (const Sanction& each : file.entries()) {
    ++number;
    if (!each.holds_at(now)) continue;
    ++shown;
    console_.print(fmt::format("#{} {}^7 {} {}, by {}^7 on {}{}{}", number, each.name,
                               each.addresses ? to_string(*each.addresses) : each.guid, term_of(each), each.author,
                               each.made, each.reason.empty() ? "" : ": ", each.reason));
  }
  if (shown == 0) console_.print(fmt::format("There are no {}s.", file.section()));
}

}  // namespace gentity::server
