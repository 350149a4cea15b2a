#include "net/et/known_differences.hpp"

#include <algorithm>
#include <regex>
#include <vector>

namespace gentity::net::et {
namespace {

struct KnownDifference {
  std::string_view reason;
  std::string_view recordings;  ///< A regular expression, as is the next.
  std::string_view line;
};

constexpr std::string_view everywhere = ".*";

const std::vector<KnownDifference>& known_differences() {
  static const std::vector<KnownDifference> list{
      // Settings and features of the recorded server.
      {"The server writes these, and not the level.", everywhere, R"((missing|extra): string (0|1|10|905)( =|:).*)"},
      {"The recorded server ran its public preset, with a next map, balanced teams and forced client settings.",
       everywhere, R"((missing|extra): string 32 = .*|missing: string 4[12]( =|:).*)"},
      {"There are no skill ratings and no multiview, so string 40 has no rating to change at a round's end.",
       everywhere,
       R"(missing: command (sra|imsr)|extra: command print unknown command imsr.*|missing: string 40: (M|MV|R) = .*|extra: string 40: R = 0)"},
      {"Likewise.", "objective-deliver", R"(missing: string 40: .*)"},
      {"The rank and one award go by skill rating there, and nobody here gets an award for 0 kills.",
       "objective-deliver", R"((missing|extra): string (37 = .*|689: r = 1))"},
      {"The recorded server had stand-ins for the truck's model, without tags, and left what hangs on them in place. "
       "Here it moves with the truck.",
       "supply",
       R"(.*(game model at -2(208 496 32|336 496 32|272 576 0)|objective trigger \*8: (origin|pos.trBase)).*)"},
      {"For the same reason, the Axis' spawn area has the truck's trigger in view.", everywhere,
       R"(extra: objective trigger: (eFlags 0x8000|modelindex = 8|teamNum = 4))"},

      // Texts in our own words.
      {"The wording is our own.", everywhere,
       R"((missing|extra): command (gamechat (Pilot|Battery|Fire Mission): |cp .*(have been revived by|have revived|[uU]niform of|Landmine revealed|spotted a landmine)|xpgain 6 5.000000 uniform ).*)"},
      {"A spawn area without a description is called Spawn, in place of a warning to the mapper.", "townsquare_final",
       R"((missing|extra): string 75[34]: s = .*)"},
      {"The recorded server tells one who returns an objective that they have picked it up.", "objective-return",
       R"(missing: command cp You picked up the objective!)"},

      // What clients neither draw, hear nor collide with is not sent.
      {"A spawn area that a script has linked.", "build-.*", R"(missing: type 60.*)"},
      {"An entity without a model, such as a gun's unseen tripod or a marker that a script has linked.",
       "dynamite-objective|mg42", R"(missing: general(: (angles|apos.trBase|origin|pos.trBase|dmgFlags = 8))?)"},
      {"Likewise the tripods.", "erdenberg_t2|sw_battery_b4", R"(missing: general at [-0-9 ]+(: .*)?)"},
      {"Players in the intermission, whom the recorded server sends with no type.", "objective-deliver",
       R"(missing: bare player.*)"},
      {"A sound that a script only takes off a list.", "dynamite-objective",
       R"(missing: sound radar_(allies_entrance1_destroy|axis_entrance1_defend))"},
      {"An empty string says the same.", "te_valhalla", R"(extra: string 14: w = 0)"},

      // Fields that clients do not read for that type.
      {"Where a player spawned, and what the recorded server has left in the entity since.", everywhere,
       R"(missing: (player|invisible|corpse): (origin|origin2|angles|otherEntityNum2|onFireEnd))"},
      {"A door's `angle` key, which turns nothing.", "ga_el_kef", R"(missing: mover \*\d+: angles = .*)"},
      {"A marker's trajectory holds its place.", "truck", R"(missing: vehicle marker: origin)"},
      {"A gun that nobody has used stands still, where the recorded one turns by nothing; and its spawnflag for a high "
       "muzzle.",
       everywhere, R"(missing: fixed gun at [-0-9 ]+: (apos.tr(Type = 3|Time|Duration = 50)|onFireStart = 1))"},
      {"The cursor hint of a tripod. The player's state has the hint.", everywhere,
       R"(missing: general at [-0-9 ]+: dmgFlags = 8)"},
      {"The server's own count of a mine's sightings.", "mine-spotted", R"(missing: missile 26: frame = 7)"},
      {"An event's client is kept below 64, and a knife's is not read.", "knife",
       R"(missing: event 58: clientNum = 255)"},

      // Safer or more complete than the recorded server.
      {"A func_leaky is sent as a mover, the type under which clients are known to draw brushes.", "erdenberg_t2",
       R"((missing: general|extra: mover) \*20(: .*)?)"},
      {"Likewise, in the deeds on that map.", "build-.*|dynamite-.*|mg42",
       R"(missing: general(: (modelindex = 20|solid = 16777215))?|extra: mover: modelindex = 20|early: mover)"},
      {"A client predicts against a fake player clip only if its `solid` is not 0.", "braundorf_b4",
       R"(extra: general at [-0-9 ]+: solid = 1)"},
      {"A sound on an entity that has just come into view travels by itself. The recorded server loses it.",
       "dynamite-objective", R"(extra: event 50( of sound/movers/doors/door5_open.wav|: origin|: pos.trBase))"},
      {"A client that never had a corpse has no number for it, and is not told that it has gone.",
       "join-and-kill|objective-drop", R"(missing: event 129(: .*)?)"},
      {"A client is not played what was said before it entered.", "cabinets|door|flag-pole|objective-.*",
       R"(missing: event 54( of karsiah_(allies_hq_citycap|axis_hq_citydef)|: teamNum = [12]))"},

      {"The recorded rifle grenade bounces once more after it has exploded.", "rifle-grenade",
       R"(missing: (event 49|spent missile 38: effect1Time = 1))"},
      {"Two team mates who spawn in one frame share a spot in the recordings, and push each other up. Here each has a "
       "spot, and lands on it with a footstep.",
       "disguise|gunfire|limbo-wave|mine.*|mortar|packs|revive|talk", R"((extra|early): (own )?event 1 of 0)"},

      // Chance.
      {"Where the bombs and shells fall decides who is hurt, thrown or gibbed.", "air-strike|artillery",
       R"((missing|extra): ((own )?event (1 of 0|15|16|49|63|127|132 of 3)|invisible(: .*)?|player: (eFlags 0x1|groundEntityNum = 1023|pos.trDelta)))"},
      {"The spread of bullets decides which part of the body the last one hits.",
       "disguise|gunfire|limbo-wave|objective-return|revive",
       R"((missing|extra): command xpgain 4 3.000000 (body|leg)shot kill)"},
  };
  return list;
}

}  // namespace

bool is_known_difference(std::string_view recording, const std::string& line) {
  static const std::vector<std::pair<std::regex, std::regex>> patterns = [] {
    std::vector<std::pair<std::regex, std::regex>> compiled;
    compiled.reserve(known_differences().size());
    for (const KnownDifference& known : known_differences()) {
      compiled.emplace_back(std::string(known.recordings), std::string(known.line));
    }
    return compiled;
  }();
  return std::ranges::any_of(patterns, [&](const auto& pattern) {
    return std::regex_match(line, pattern.second) && std::regex_match(std::string(recording), pattern.first);
  });
}

}  // namespace gentity::net::et
