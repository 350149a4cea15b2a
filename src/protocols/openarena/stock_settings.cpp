#include "protocols/openarena/stock_settings.hpp"

namespace gentity::server::openarena {
namespace {

std::vector<MissingFeature> missing_stock_features() {
  return {
      {"the stock admin system is left to the admin mod (--mod admin.lua); only its bans and mutes work",
       {"g_admin", "g_maxwarnings", "g_warningexpire", "g_publicadminmessages", "!"},
       true},
      {"it only wrote to a host that is gone; ban and banaddr work", {"banuser", "banclient"}},
      {"gentity reads only baseoa; --data adds another folder's maps", {"fs_basegame"}},
      {"gentity has no single-player game", {"spmap", "spdevmap"}},
      {"the command killserver does that", {"sv_killserver"}},
      {"start the server again for that", {"net_restart", "game_restart", "cvar_restart"}},
      {"gentity uses no proxy", {"net_socksenabled"}},
  };
}

std::vector<std::string_view> meaningless_stock_names() {
  return {// A client's.
          "cl_*", "cg_*", "r_*", "s_*", "ui_*", "in_*", "m_*", "j_*", "joy_*", "con_*", "vid_*", "snd_*", "scr_*",
          "bind", "unbind", "unbindall", "name", "model", "headmodel", "team_model", "team_headmodel", "sex", "color1",
          "color2", "handicap", "rate", "snaps", "password", "sensitivity", "teamtask", "teamoverlay", "rconaddress",
          "server1*", "server2", "server3", "server4", "server5", "server6", "server7", "server8", "server9",
          "g_spscores*", "g_spawards", "g_spvideos", "g_podium*", "abort_podium", "g_arenasfile", "net_qport",
          // The stock engine's memory, virtual machine, terminal and installation.
          "com_*", "vm_*", "cm_*", "ttycon*", "viewlog", "fs_debug", "fs_cdpath", "fs_steampath", "fs_gogpath",
          "fs_microsoftstorepath", "fs_copyfiles", "fs_restrict", "net_noudp", "net_noipx", "net_socks*", "net_mcast6*",
          "sv_zombietime", "setenv", "arch", "username", "timedemo", "sv_dorestart", "net_dropsim", "touchfile",
          // The inner workings of its bots. Those that gentity's bots have are settings.
          "bot_*",
          // The stock game passes on a flood of chat whatever these say. `sv_floodProtect` is what limits it.
          "g_floodmintime", "g_floodmaxdemerits",
          // Its aids for programmers.
          "developer", "g_debug*", "g_listentity", "showdrop", "showpackets", "sv_showloss", "sv_padpackets", "meminfo",
          "game_memory", "vminfo", "vmprofile", "sectorlist", "changevectors",
          // Services that protocol 71 lacks, or that are gone.
          "sv_strictauth", "sv_punkbuster", "pb_*", "sv_voip*", "g_rankings", "sv_rankings*", "sv_allowanonymous",
          // The stock game sets these itself. The ping that gentity shows is always the true one.
          "g_restarted", "g_humanplayers", "g_redteamclientnumbers", "g_blueteamclientnumbers", "voteflags",
          "elimflags", "session*", "g_trueping", "gamedate", "sv_mapname", "sv_mapchecksum", "sv_paused", "sv_running",
          "sv_serverid", "sv_paks", "sv_paknames", "sv_referencedpak*",
          // The stock game shows spectators' chat whatever this says.
          "g_specchat"};
}

}  // namespace

void add_stock_settings(ProtocolFacts& facts) {
  facts.stock_defaults = {{"com_homepath", ".openarena"}, {"sv_maxclients", "8"},  {"fraglimit", "20"},
                          {"capturelimit", "8"},          {"g_awardpushing", "1"}, {"g_spawnprotect", "500"},
                          {"g_preloadItems", "1"},        {"pmove_float", "1"},    {"pmove_msec", "11"},
                          {"g_smoothClients", "1"}};
  facts.missing_features = missing_stock_features();
  facts.fixed_settings = {{"timescale", "1"}, {"fixedtime", "0"}, {"journal", "0"}, {"sv_packetdelay", "0"}};
  facts.meaningless = meaningless_stock_names();
  facts.shown_variables = {"sv_keywords", "g_enableDust", "g_enableBreath", "g_redTeam", "g_blueTeam"};
  facts.read_variables = {"d1", "d2"};
}

}  // namespace gentity::server::openarena
