#include "server/pure_check.hpp"

#include "engine/core/text.hpp"
#include "net/q3/pak_checksum.hpp"

namespace gentity::server {

PureCheck::PureCheck(const PakOffer& offer, std::int32_t checksum_feed)
    : feed_(checksum_feed),
      game_code_(net::q3::pak_checksum(offer.pure_rules->game_code.archive->crcs, feed_)),
      menus_(net::q3::pak_checksum(offer.pure_rules->menus.archive->crcs, feed_)) {
  if (!offer.pure_rules->checks_all) return;
  allowed_.emplace();
  for (const Pak& pak : offer.allowed) allowed_->insert(net::q3::pak_checksum(pak.archive->crcs, feed_));
}

bool PureCheck::accepts(Words answer) const {
  constexpr std::size_t heading = 3;
  if (answer.size() <= heading || answer[2] != "@") return false;
  if (leading_int(answer[0]) != game_code_ || leading_int(answer[1]) != menus_) return false;

  const Words paks = answer.subspan(heading, answer.size() - heading - 1);
  std::set<std::int32_t> seen;
  std::int32_t proof = feed_ ^ static_cast<std::int32_t>(paks.size());
  for (const std::string& word : paks) {
    const std::int32_t checksum = leading_int(word);
    if (!seen.insert(checksum).second || (allowed_ && !allowed_->contains(checksum))) return false;
    proof ^= checksum;
  }
  return leading_int(answer.back()) == proof;
}

}  // namespace gentity::server
