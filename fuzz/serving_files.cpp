// The files of a server's home: bans, mutes, saved settings and lists of maps and votes.
#include "fuzz/target.hpp"
#include "server/lan.hpp"
#include "support/outside.hpp"

namespace gentity::fuzz {

Target home_files_target() {
  const auto run = [](std::string_view text) {
    const test::ScratchFolder home;
    for (const char* name :
         {"serverbans.dat", "admin.dat", "mutes.dat", "votemaps.cfg", "votecustom.cfg", "maps_dm.cfg"}) {
      home.write(name, text);
    }
    home.write("maps/two.bsp", "");
    // No custom vote passes, since its command could name any file.
    test::Lan lan("g_voteNames /custom/; g_autonextmap 1", {.home = home.path()});
    test::Lan::Guest& ann = lan.join("Ann");
    lan.type(ann, "getmappage 0");
    lan.type(ann, "callvote custom");
    lan.type("listbans; showbans; showmutes; bandel 1; adjustban 1 1h; unban 2; mute 0; unmute #1; endgamenow");
    lan.play(100ms);
    if (lan.type("ban 2001:db8::77 1h mark").starts_with("error")) return;
    require(lan.type("showbans").find(": mark\n") != std::string::npos, "a ban is read back, whatever is before it");
  };
  Target target{
      run,
      {"0 192.0.2.0 24\r\n1 2001:db8::1 128\n",
       "[level]\nlevel = 1\n\n[ban]\nname = a\nguid = 0A\nip = 192.0.2.\nexpires = 9\n// b\n[mute]\nip = ::1\n",
       "{\nvotecommand \"a\"\ndisplayname \"b c\"\ncommand \"echo d\"\n}\n", "two one\nabsent"},
      awkward_numbers()};
  target.words.insert(target.words.end(), {"[ban]\n", "[mute]\n", "[admin]\n", "ip = ", "expires = ", "/", "::", "\r"});
  return target;
}

}  // namespace gentity::fuzz
