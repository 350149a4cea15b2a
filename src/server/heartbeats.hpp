// Tells the masters that the operator has named that the server is there.
#pragma once

#include <future>

#include "server/context.hpp"

namespace gentity::server {

class Heartbeats {
 public:
  static constexpr Time interval = 300s;
  /// Between two heartbeats, however often players come and go.
  static constexpr Time shortest_gap = 5s;

  /// What masters have to hear of at once when it changes.
  struct Listing {
    std::uint64_t map_count = 0;
    bool is_empty = true;
    bool is_full = false;

    friend bool operator==(const Listing&, const Listing&) = default;
  };

  explicit Heartbeats(Context& context) : context_(context) {}

  /// After each frame. It never waits for a name to be resolved.
  void advance(const Listing& listing);
  /// Makes the next heartbeat due. Returns false if there is nobody to send it to.
  bool hurry();
  void say_goodbye();
  /// Warns if `dedicated` and the masters' names disagree on whether the server is listed.
  void warn_of_settings() const;

  [[nodiscard]] bool is_master(const net::q3::Address& address) const;

 private:
  struct Master {
    std::string name;  ///< As the setting has it.
    std::vector<net::q3::Address> addresses;
    std::future<std::vector<net::q3::Address>> lookup;
    std::optional<Time> look_up_at;
  };

  [[nodiscard]] bool is_listed() const;
  void update(Master& master, const std::string& name);
  void look_up(Master& master);
  void take_addresses(Master& master, const std::vector<net::q3::Address>& found);
  void send_to_all(std::string_view word);

  Context& context_;
  std::array<Master, ServerSettings::most_masters> masters_;
  Listing listing_;
  Time due_at_{};
  std::optional<Time> sent_at_;
};

}  // namespace gentity::server
