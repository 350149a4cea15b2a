#include "tools/check/release/release.hpp"

namespace gentity::check {

void check_release(const MapIndex& index, const PlayerFiles& files, FindingCollector& findings) {
  AssetFinder finder(index, files, findings);
  // An absent file is reported where it is first met, so the map's own files come first, under their roles.
  follow_map_files(index, files, finder, findings);
  follow_keys_and_actions(index, finder);
  finder.finish();
  check_members(index, files, finder, findings);
}

}  // namespace gentity::check
