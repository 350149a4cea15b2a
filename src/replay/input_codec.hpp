// Serializes inputs. Kinds and fields are stored by name, so that more can be added; only `Move` has a compact form.
#pragma once

#include "gentity/input.hpp"
#include "replay/bytes.hpp"

namespace gentity::replay {

/// The name of the input's kind, such as "client_command". Recordings hold these names, so none may change.
std::string_view kind_name(const Input& input);

void put_input(std::string& bytes, const Input& input);
/// Throws `InputError`, which names a kind that it does not know.
Input take_input(ByteReader& bytes);

/// Delta-encodes each command against the same client's previous one.
class MoveCodec {
 public:
  /// The client must be below `max_clients`.
  void put(std::string& bytes, const input::Move& move);
  input::Move take(ByteReader& bytes);

 private:
  std::array<Command, max_clients> latest_{};
  int latest_client_ = 0;
};

void declare_mods(Fields& fields, std::vector<LuaMod>& mods);

}  // namespace gentity::replay
