#include "server/client_names.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"

namespace gentity::server {

bool is_whole_number(std::string_view word) {
  return !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
}

ClientSlot& client_numbered(const Clients& clients, const std::string& word) {
  for (ClientSlot* slot : clients.connected()) {
    if (std::to_string(slot->number) == word) return *slot;
  }
  throw InputError(fmt::format("player {} is not on the server", in_quotes(word)));
}

ClientSlot& client_meant(const Context& context, const Clients& clients, const std::string& word) {
  std::vector<ClientSlot*> named = clients.connected();
  std::erase_if(named, [&](const ClientSlot* slot) {
    return context.protocol.plain_name(slot->name) != context.protocol.plain_name(word);
  });
  if (named.empty() || is_whole_number(word)) return client_numbered(clients, word);
  if (named.size() == 1 || std::ranges::all_of(named, &ClientSlot::is_bot)) return *named.front();
  std::vector<std::string> numbers(named.size());
  std::ranges::transform(named, numbers.begin(), [](const ClientSlot* slot) { return std::to_string(slot->number); });
  throw InputError(
      fmt::format("several players are named {}; give one of the numbers {}", in_quotes(word), joined(numbers, ", ")));
}

const net::q3::Address& remote_address(const ClientSlot& slot) {
  if (slot.is_bot) throw InputError(slot.name + "^7 is a bot");
  return slot.address;
}

}  // namespace gentity::server
