// Bans and mutes of players, which may expire: `ban`, `mute` and their kin.
#pragma once

#include "server/bans/sanction_file.hpp"
#include "server/clients.hpp"
#include "server/console.hpp"

namespace gentity::server {

class Sanctions {
 public:
  /// Adds its commands to the console.
  Sanctions(Context& context, Console& console, Clients& clients);

  // These two read a file, if it has changed. They throw `InputError`.

  void refresh_bans() { bans_.refresh(context_.cvars.server().admin_file); }
  void refresh_mutes() { mutes_.refresh(context_.cvars.server().mute_file); }
  [[nodiscard]] std::string file_with_admins() const { return bans_.name_if_it_has_admins(); }

  /// What a banned client is told. Empty for any other.
  [[nodiscard]] std::string ban_notice(const net::q3::Address& address, std::string_view guid) const;
  [[nodiscard]] bool is_muted(const ClientSlot& slot) const;
  /// For a vote. It does not drop the client, and only warns if the ban cannot be kept.
  void ban_by_vote(const ClientSlot& slot, std::int64_t seconds);

 private:
  /// From PLAYER [TIME] [REASON], without the player.
  [[nodiscard]] Sanction sanction_from(Words words) const;
  [[nodiscard]] std::string add(SanctionFile& file, const Sanction& sanction) const;
  [[nodiscard]] std::string term_of(const Sanction& sanction) const;
  void ban(Words words);
  void unban(Words words);
  void adjust_ban(Words words);
  void mute(Words words);
  void unmute(Words words);
  void show(const SanctionFile& file);

  Context& context_;
  Console& console_;
  Clients& clients_;
  SanctionFile bans_{context_, "ban", "banner"};
  SanctionFile mutes_{context_, "mute", "muter"};
};

}  // namespace gentity::server
