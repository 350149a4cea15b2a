#include "server/bans/address_bans.hpp"

#include <fmt/core.h>

#include "engine/content/report.hpp"
#include "server/client_names.hpp"

namespace gentity::server {
namespace {

std::string_view address_entry_title(bool is_exception) { return is_exception ? "exception" : "ban"; }

AddressRange required_range(const std::string& word) {
  const std::optional<AddressRange> range = AddressRange::parse(word);
  if (!range) throw InputError(fmt::format("{} is not a number, ADDRESS or ADDRESS/BITS", in_quotes(word)));
  return *range;
}

}  // namespace

AddressBans::AddressBans(Context& context, Console& console, Clients& clients)
    : context_(context), console_(console), clients_(clients) {
  const auto command = [&](std::string_view name, std::string_view arguments, std::string_view help,
                           const std::function<void(Words)>& run) {
    console.add_unless_modded({name, arguments, help, [this, run](Words words) {
                                 refresh();
                                 run(words);
                               }});
  };
  command("banaddr", "ADDRESS|NUMBER [BITS]", "Refuses an address or a range, or a client's.",
          [this](Words words) { add(words, false); });
  command("exceptaddr", "ADDRESS|NUMBER [BITS]", "Exempts an address or a range from banaddr.",
          [this](Words words) { add(words, true); });
  command("bandel", "ADDRESS|NUMBER", "Removes the bans within a range, or one that listbans shows.",
          [this](Words words) { remove(words[0], false); });
  command("exceptdel", "ADDRESS|NUMBER", "As bandel, for exceptions.", [this](Words words) { remove(words[0], true); });
  command("listbans", "", "Lists the bans of addresses, and their exceptions.", [this](Words /*words*/) { list(); });
  command("flushbans", "", "Removes all that listbans shows.", [this](Words /*words*/) {
    rewrite([](const Entry& /*entry*/) { return true; });
    console_.print("All bans and exceptions have been deleted.");
  });
  command("rehashbans", "", "Reads the bans of addresses from their file again.",
          [this](Words /*words*/) { console_.print(fmt::format("Bans and exceptions: {}", entries_.size())); });
}

void AddressBans::refresh() {
  if (file_.refresh(context_.cvars.server().ban_file)) parse(true);
}

void AddressBans::parse(bool warns) {
  entries_.clear();
  WarningList warnings;
  for (const TextLine& line : text_lines(file_.text())) {
    if (line.text.empty() || line.text.starts_with("//")) continue;
    std::vector<std::string> words = command_words(line.text);
    words.resize(3);
    const std::optional<AddressRange> range = AddressRange::parse(words[1] + '/' + words[2]);
    if (range && (words[0] == "0" || words[0] == "1")) {
      entries_.push_back({*range, words[0] == "1", line.begin, line.end});
    } else if (warns) {
      warnings.add(file_.fault(line.number, "bad-ban", "this line is ignored; a ban is written as in 0 192.0.2.0 24"));
    }
  }
  for (const Diagnostic& warning : warnings.list()) context_.warn(warning);
}

bool AddressBans::refuses(const net::q3::Address& address) const {
  const AddressRange one(address);
  const auto is_listed = [&](bool as_exception) {
    return std::ranges::any_of(
        entries_, [&](const Entry& entry) { return entry.is_exception == as_exception && entry.range.contains(one); });
  };
  return is_listed(false) && !is_listed(true);
}

void AddressBans::add(Words words, bool is_exception) {
  const std::string bits = words.size() > 1 ? words[1] : "";
  const AddressRange range = is_whole_number(words[0])
                                 ? AddressRange(remote_address(client_numbered(clients_, words[0])), leading_int(bits))
                                 : required_range(bits.empty() ? words[0] : words[0] + '/' + bits);
  // No error, since a config that has the command runs at each start.
  const auto is_same = [&](const Entry& entry) {
    return entry.is_exception == is_exception && entry.range.contains(range) && range.contains(entry.range);
  };
  if (std::ranges::any_of(entries_, is_same)) {
    return console_.print(fmt::format("The {} {} holds already.", address_entry_title(is_exception), to_string(range)));
  }
  for (const Entry& entry : entries_) {
    if (entry.range.contains(range) && (entry.is_exception || !is_exception)) {
      throw InputError(fmt::format("the {} {} covers {} already", address_entry_title(entry.is_exception),
                                   to_string(entry.range), to_string(range)));
    }
    if (is_exception && !entry.is_exception && range.contains(entry.range)) {
      throw InputError(fmt::format("this would undo the ban {}; bandel removes that", to_string(entry.range)));
    }
  }
  const Choice is_replaced = [&](const Entry& entry) {
    return entry.is_exception == is_exception && range.contains(entry.range);
  };
  if (entries_.size() >= most && std::ranges::none_of(entries_, is_replaced)) {
    throw InputError(fmt::format("there are {} bans and exceptions already", entries_.size()));
  }
  rewrite(is_replaced, fmt::format("{} {} {}\n", is_exception ? 1 : 0, range.host_text(), range.bits()));
  console_.print(fmt::format("Added {}: {}", is_exception ? "ban exception" : "ban", to_string(range)));
}

void AddressBans::remove(const std::string& word, bool is_exception) {
  const std::optional<AddressRange> range = is_whole_number(word) ? std::nullopt : std::optional(required_range(word));
  std::set<std::size_t> chosen;
  int number = 0;
  for (const Entry& entry : entries_) {
    if (entry.is_exception != is_exception) continue;
    ++number;
    if (range ? !range->contains(entry.range) : number != leading_int(word)) continue;
    chosen.insert(entry.begin);
    console_.print(fmt::format("Deleting {} {}", address_entry_title(is_exception), to_string(entry.range)));
  }
  if (chosen.empty()) {
    throw InputError(fmt::format("no {} is {}; see listbans", address_entry_title(is_exception), in_quotes(word)));
  }
  rewrite([&](const Entry& entry) { return chosen.contains(entry.begin); });
}

void AddressBans::list() {
  for (const bool is_exception : {false, true}) {
    int number = 0;
    for (const Entry& entry : entries_) {
      if (entry.is_exception != is_exception) continue;
      console_.print(fmt::format("{} #{}: {}", is_exception ? "Except" : "Ban", ++number, to_string(entry.range)));
    }
  }
}

void AddressBans::rewrite(const Choice& is_removed, std::string_view new_line) {
  std::string text;
  std::size_t copied = 0;
  for (const Entry& entry : entries_) {
    if (!is_removed(entry)) continue;
    text.append(file_.text(), copied, entry.begin - copied);
    copied = entry.end;
  }
  text.append(file_.text(), copied);
  console_.warn_if_unsaved(file_.save(with_lines_added(std::move(text), new_line)));
  parse(false);
}

}  // namespace gentity::server
