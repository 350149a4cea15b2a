#include "engine/core/direction.hpp"

#include <array>
#include <string_view>

namespace gentity {
namespace {

// The 162 directions that clients know, as x, y and z. A letter picks a magnitude, and a capital makes it negative.
constexpr std::string_view spelled_directions =
    "J0p Hcq E0s Fio Bdr 00t 0pj Anl anl 0jp fio j0p e0s hcq bdr Lan Ofi Kgm "
    "Pj0 Qhc Nla Mkg Iof Cqh Gmk NlA IoF Jp0 0pJ CqH 0sE DrB 0t0 0se Drb cqh "
    "drb iof cqH drB ioF pj0 nla nlA jp0 gmk qhc mkg ofi lan kgm se0 t00 rbd "
    "pJ0 sE0 qHc rBd oFi lAn p0j qhC ofI rbD j0P laN lAN p0J oFI qHC rBD anL "
    "fiO gmK hcQ kgM mkG AnL FiO 0jP J0P HcQ E0S BdR 00T e0S bdR HCQ FIO BDR "
    "0PJ ANL aNL 0JP fIO hCQ bDR cQH iOF gMK nLA mKG kGM 0SE 0T0 dRB 0Pj 0Se "
    "cQh dRb iOf nLa jP0 CQH IOF DRB PJ0 NLA NLa JP0 IOf CQh DRb QHc OFi MKg "
    "LAn HCq KGm FIo ANl GMk BDr hCq bDr fIo aNl 0Jp gMk kGm mKg Se0 Rbd T00 "
    "P0j SE0 RBd QhC RbD OfI QHC RBD OFI LaN LAN P0J MkG KgM GmK GMK KGM MKG ";

constexpr std::array magnitudes{0.147621F, 0.162460F, 0.238856F, 0.262866F, 0.295242F, 0.309017F, 0.425325F,
                                0.442863F, 0.5F,      0.525731F, 0.587785F, 0.681718F, 0.688191F, 0.716567F,
                                0.809017F, 0.850651F, 0.864188F, 0.951056F, 0.955423F, 1.0F};

constexpr float component(char symbol) {
  if (symbol == '0') return 0;
  return symbol >= 'a' ? magnitudes[symbol - 'a'] : -magnitudes[symbol - 'A'];
}

constexpr auto directions = [] {
  std::array<Vec3, spelled_directions.size() / 4> table{};
  for (std::size_t i = 0; i < table.size(); ++i) {
    const std::string_view word = spelled_directions.substr(4 * i, 3);
    table[i] = {component(word[0]), component(word[1]), component(word[2])};
  }
  return table;
}();

constexpr int nearest(Vec3 direction) {
  int best = 0;
  float best_agreement = 0;
  for (std::size_t i = 0; i < directions.size(); ++i) {
    const float agreement = dot(direction, directions[i]);
    if (agreement > best_agreement) {
      best_agreement = agreement;
      best = static_cast<int>(i);
    }
  }
  return best;
}

}  // namespace

int direction_byte(Vec3 direction) {
  // Floors and fuses make most events, and both face up.
  constexpr int up_byte = nearest(straight_up);
  return direction == straight_up ? up_byte : nearest(direction);
}

Vec3 move_direction(Vec3 angles) {
  if (angles == Vec3{0, -1, 0}) return straight_up;
  if (angles == Vec3{0, -2, 0}) return {0, 0, -1};
  return axes_of(angles).forward;
}

Vec3 perpendicular(Vec3 direction) {
  const Vec3 size = abs(direction);
  int least = size.y < size.x ? 1 : 0;
  if (size.z < size[least]) least = 2;
  Vec3 axis;
  axis[least] = 1;
  return normalized(axis - direction * direction[least]);
}

}  // namespace gentity
