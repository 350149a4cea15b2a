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
  for (ClientSlot* slot : clients.connected()) {
    const bool has_name = context.protocol.plain_name(slot->name) == context.protocol.plain_name(word);
    if (has_name && !is_whole_number(word)) return *slot;
  }
  return client_numbered(clients, word);
}

const net::q3::Address& remote_address(const ClientSlot& slot) {
  if (slot.is_bot) throw InputError(slot.name + "^7 is a bot");
  return slot.address;
}

}  // namespace gentity::server
